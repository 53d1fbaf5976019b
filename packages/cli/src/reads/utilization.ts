import type { Row } from '../output/format.js';
import { flatRows, namedRows } from './columns.js';
import { readRows } from './get.js';
import type { Read } from './read.js';

export interface UtilizationFlags {
  measure?: 'space' | 'power';
  fields?: string[];
  limit?: number;
}

const FIGURES = ['used', 'size', 'free', 'percent'];

export async function utilization(
  read: Read,
  type: string,
  words: readonly string[],
  { measure, fields = [], limit }: UtilizationFlags,
): Promise<void> {
  const { netbox, output, signal } = read;
  const { onProgress } = output.progress;
  const filters = await read.filters(type, words);
  // A range has a field `size` of its own, and the figure takes its place.
  const paths = [...new Set(['id', 'display', ...fields])].filter((path) => !FIGURES.includes(path));
  const selection = fields.length > 0 && (await netbox.columns(type, paths, { signal }));
  const answer = await netbox.utilization(type, { filters, measure, limit, signal, onProgress });
  read.warnOf(answer);
  const added = new Map<unknown, Row>();
  if (selection) {
    const shown = readRows(read, type, { filters: { id: answer.results.map(({ id }) => id) }, ...selection.options });
    for await (const row of namedRows(flatRows(shown, selection, read), read.names)) added.set(row.id, row);
  }
  const rows = answer.results.map((row) => ({
    ...added.get(row.id),
    ...row,
    // Rounding down keeps 100 for what is full.
    percent: output.format === 'table' ? Math.floor(row.percent * 10 + 1e-9) / 10 : row.percent,
  }));
  await output.rows(rows, { columns: [...paths, ...FIGURES], bar: (row) => Number(row.percent) / 100 });
  if (answer.count > rows.length) output.say(`note: These are the fullest ${rows.length} of ${answer.count}.`);
}
