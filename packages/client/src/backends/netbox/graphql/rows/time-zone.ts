import type { TypeModel } from '@netbox-ts/catalog';
import type { Column } from './columns.js';
import { doubt, type RawRow, type Read, rowsByRest } from './read.js';

/**
 * GraphQL gives times in UTC, and REST in the server's time zone. A zone such as London's is UTC for only part of the
 * year, so REST is asked for the first and the last time of each month.
 */
export async function checkTimesAreUtc(
  { rest }: Read,
  type: TypeModel,
  columns: readonly Column[],
  rows: readonly RawRow[],
  signal: AbortSignal,
): Promise<void> {
  const fields = columns.filter(({ is }) => is === 'time').map(({ name }) => name);
  const months = new Map<string, Record<'first' | 'last', { time: string; id: number }>>();
  for (const field of fields) {
    for (const { id, [field]: time } of rows) {
      if (typeof time !== 'string') continue;
      const ends = months.get(time.slice(0, 7));
      if (!ends) months.set(time.slice(0, 7), { first: { time, id }, last: { time, id } });
      else if (time < ends.first.time) ends.first = { time, id };
      else if (time > ends.last.time) ends.last = { time, id };
    }
  }
  const ids = new Set([...months.values()].flatMap(({ first, last }) => [first.id, last.id]));
  const found = await rowsByRest(rest, type, [...ids], fields, signal);
  const times = found.flatMap((row) => fields.map((field) => row[field]));
  if (times.some((time) => time !== null && !String(time).endsWith('Z'))) throw doubt("NetBox's time zone is not UTC.");
}
