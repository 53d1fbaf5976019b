import { selectPaths } from '@netbox-ts/shared/paths/select';
import type { Row } from '../output/format.js';
import { flatRows, glanceAt, wholeRows } from './columns.js';
import type { Read } from './read.js';

export interface GetFlags {
  fields?: string[] | undefined;
  ordering?: string[] | undefined;
  limit?: number | undefined;
}

export async function get(read: Read, type: string, words: readonly string[], flags: GetFlags): Promise<void> {
  const { output, describe } = read;
  const filters = await read.filters(type, words);
  const rowsOf = (shape: object): AsyncIterable<Row> =>
    readRows(read, type, { filters, ordering: flags.ordering, limit: flags.limit, ...shape });
  if (flags.fields) return printPaths(read, type, flags.fields, rowsOf);
  if (!output.isFlat) return output.rows(rowsOf({}));
  const description = await describe(type, { brief: true });
  const columns = output.format === 'table' ? glanceAt(description) : undefined;
  await output.rows(wholeRows(rowsOf(columns ? { fields: columns } : {}), description), { columns });
}

export function readRows({ netbox, output, signal, warn }: Read, type: string, options: object): AsyncIterable<Row> {
  return netbox.iterate(type, { ...options, signal, onWarning: warn, onProgress: output.progress.onProgress });
}

/** Prints one column for each dotted path. `rowsOf` reads with the `fields` and `include` that they need. */
export async function printPaths(
  { output, describe, warn }: Read,
  type: string,
  paths: readonly string[],
  rowsOf: (shape: object) => AsyncIterable<Row>,
): Promise<void> {
  const { options, columns } = await selectPaths(describe, type, paths);
  await output.rows(flatRows(rowsOf(options), columns, warn), { columns: columns.map(({ path }) => path) });
}
