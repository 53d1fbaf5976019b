import { USAGE } from '@netbox-ts/shared/figures';
import type { Row } from '../output/format.js';
import { flatRows, namedRows } from './columns.js';
import type { Read } from './read.js';

export interface UtilizationFlags {
  measure?: 'space' | 'power';
  fields?: string[];
  minPercent?: number;
  ordering?: string[];
  limit?: number;
  offset?: number;
}

export async function utilization(
  read: Read,
  type: string,
  words: readonly string[],
  flags: UtilizationFlags,
): Promise<void> {
  const { netbox, output, signal } = read;
  const { measure, minPercent, limit, offset = 0 } = flags;
  const filters = await read.filters(type, words);
  const paths = output.headings.take(flags.fields)?.filter((path) => !USAGE.includes(path)) ?? [];
  const selection = paths.length > 0 ? await netbox.columns(type, paths, { signal }) : undefined;
  const ordering = output.headings.inOrdering(flags.ordering);
  const asked: object = { filters, measure, minPercent, ordering, limit, offset, ...selection?.options };
  const answer = await netbox.utilization(type, { ...asked, signal, onProgress: output.progress.onProgress });
  read.warnOf(answer);
  const results = answer.results.map((result): Row => ({ ...result }));
  const added: Row[] = [];
  if (selection) for await (const row of namedRows(flatRows(results, selection, read), read.names)) added.push(row);
  const rows = answer.results.map(({ id, display, percent, used, size, free }, at) => ({
    id,
    display,
    ...added[at],
    // Rounding down keeps 100 for what is full.
    percent: output.format === 'table' ? Math.floor(percent * 10 + 1e-9) / 10 : percent,
    used,
    size,
    free,
  }));
  const columns = [...new Set(['id', 'display', ...paths]), ...USAGE];
  await output.rows(rows, { columns, bar: (row) => Number(row.percent) / 100 });
  const which = ordering || offset > 0 ? '' : 'the fullest ';
  if (answer.nextOffset !== null) output.say(`note: These are ${which}${rows.length} of ${answer.count}.`);
}
