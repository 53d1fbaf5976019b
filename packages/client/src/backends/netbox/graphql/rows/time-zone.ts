import type { TypeModel } from '@netbox-ts/catalog';
import type { Column } from './columns.js';
import { doubt, type RawRow, type Read, rowsByRest } from './read.js';

/** No time zone changes its offset twice within this many milliseconds. */
const STEADY = 28 * 86_400_000;
/** A stretch of times in which the offset changes is cut into this many. */
const CUTS = 16;

interface Time {
  readonly row: RawRow;
  readonly field: string;
  readonly at: number;
  /** As REST ends it: `Z`, or an offset such as `+01:00`. */
  zone?: string | undefined;
}

/**
 * GraphQL gives times in UTC, and REST in the server's time zone, which no API names. So REST is asked for the first and
 * the last time of each short stretch, and where their offsets differ, for some between them. The rows change in place.
 */
export async function localizeTimes(
  { rest }: Read,
  type: TypeModel,
  columns: readonly Column[],
  rows: readonly RawRow[],
  signal: AbortSignal,
): Promise<void> {
  const fields = columns.filter(({ is }) => is === 'time').map(({ name }) => name);
  const times = fields
    .flatMap((field) =>
      rows.filter((row) => row[field]).map((row): Time => ({ row, field, at: Date.parse(row[field] as string) })),
    )
    .sort((a, b) => a.at - b.at);
  let open = stretchesOf(times);
  while (open.length > 0) {
    const ends = open.flatMap((stretch) => [stretch[0], stretch.at(-1)] as Time[]);
    const found = await rowsByRest(rest, type, [...new Set(ends.map(({ row }) => row.id))], fields, signal);
    const byId = new Map(found.map((row) => [row.id, row]));
    for (const end of ends) {
      const local = String(byId.get(end.row.id)?.[end.field]);
      end.zone = Date.parse(local) === end.at ? /(Z|[+-]\d\d:\d\d)$/.exec(local)?.[0] : undefined;
      if (!end.zone) throw doubt(`REST shows another ${end.field} for a row, which may have just changed.`);
    }
    open = open.flatMap((stretch) => {
      const { zone } = stretch[0] as Time;
      if (zone !== stretch.at(-1)?.zone) return cut(stretch.slice(1, -1));
      for (const time of stretch) time.zone = zone;
      return [];
    });
  }
  for (const time of times) time.row[time.field] = inZone(time);
}

function stretchesOf(times: readonly Time[]): Time[][] {
  const stretches: Time[][] = [];
  for (const time of times) {
    const last = stretches.at(-1);
    if (last && time.at - (last[0] as Time).at < STEADY) last.push(time);
    else stretches.push([time]);
  }
  return stretches;
}

function cut(stretch: readonly Time[]): Time[][] {
  const size = Math.ceil(stretch.length / CUTS) || 1;
  return Array.from({ length: Math.ceil(stretch.length / size) }, (_, at) => stretch.slice(at * size, (at + 1) * size));
}

function inZone({ row, field, at, zone = 'Z' }: Time): string {
  const utc = row[field] as string;
  if (zone === 'Z') return utc.replace('+00:00', 'Z');
  const clock = new Date(at - Date.parse(`1970-01-01T00:00${zone}`))
    .toISOString()
    .slice(0, 'YYYY-MM-DDTHH:MM:SS'.length);
  // A `Date` would lose the microseconds.
  return clock + (/\.\d+/.exec(utc)?.[0] ?? '') + zone;
}
