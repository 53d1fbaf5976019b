import type { Read } from './read.js';

export interface UtilizationFlags {
  measure?: 'space' | 'power';
  limit?: number;
}

const COLUMNS = ['id', 'display', 'used', 'size', 'free', 'percent'];

export async function utilization(
  read: Read,
  type: string,
  words: readonly string[],
  { measure, limit }: UtilizationFlags,
): Promise<void> {
  const { netbox, output, signal } = read;
  const { onProgress } = output.progress;
  const filters = await read.filters(type, words);
  const answer = await netbox.utilization(type, { filters, measure, limit, signal, onProgress });
  read.warnOf(answer);
  const rows = answer.results.map((row) => ({
    ...row,
    // Rounding down keeps 100 for what is full.
    percent: output.format === 'table' ? Math.floor(row.percent * 10 + 1e-9) / 10 : row.percent,
  }));
  await output.rows(rows, { columns: COLUMNS, bar: (row) => Number(row.percent) / 100 });
  if (answer.count > rows.length) output.say(`note: These are the fullest ${rows.length} of ${answer.count}.`);
}
