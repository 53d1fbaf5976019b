import type { Row } from '../output/format.js';
import { counted } from '../output/text.js';
import { flatRows, glanceAt, namedRows, wholeRows } from './columns.js';
import type { Read } from './read.js';

export interface GetFlags {
  fields?: string[] | undefined;
  ordering?: string[] | undefined;
  limit?: number | undefined;
  offset?: number | undefined;
  explain?: boolean;
}

export async function get(read: Read, type: string, words: readonly string[], flags: GetFlags): Promise<void> {
  const { netbox, product, names, output, signal } = read;
  const { offset = 0, explain } = flags;
  const limit = flags.limit && offset + flags.limit;
  const fields = output.headings.take(flags.fields);
  const ordering = output.headings.inOrdering(flags.ordering);
  const filters = await read.filters(type, words);
  const rowsOf = (shape: object): AsyncIterable<Row> =>
    readRows(read, type, { filters, ordering, limit, ...shape }, offset);
  if (fields && !explain) return printPaths(read, type, fields, rowsOf);
  const description = await netbox.describe(type, { brief: true, signal });
  const columns = output.format === 'table' ? glanceAt(description, product) : undefined;
  const shape = fields ? { columns: fields } : columns ? { fields: columns } : {};
  const stop = limit ? [`Stop after ${counted(limit, 'row')}.`] : [];
  if (explain) return printSteps(read, type, { filters, ordering, ...shape }, stop);
  await output.rows(namedRows(wholeRows(rowsOf(shape), description, product), names), { columns });
}

/** Prints the steps of a read in place of its answer. `last` are steps that the client's options do not tell. */
export async function printSteps(read: Read, type: string, options: object, last: string[] = []): Promise<void> {
  const { steps } = await read.netbox.explain(type, { ...options, signal: read.signal });
  const rows = [...steps, ...last].map((action, at) => ({ step: at + 1, action }));
  await read.output.rows(rows, { columns: ['step', 'action'], wrapped: ['action'] });
}

async function* readRows(
  { netbox, output, signal, warn }: Read,
  type: string,
  options: object,
  offset: number,
): AsyncGenerator<Row> {
  const rows = netbox.iterate(type, { ...options, signal, onWarning: warn, onProgress: output.progress.onProgress });
  let at = 0;
  for await (const row of rows) if (at++ >= offset) yield row;
}

/** Prints one column for each dotted path. `rowsOf` reads with the `fields` and `include` that they need. */
export async function printPaths(
  read: Read,
  type: string,
  paths: readonly string[],
  rowsOf: (shape: object) => AsyncIterable<Row>,
): Promise<void> {
  const { netbox, names, output, signal } = read;
  const chosen = await netbox.columns(type, paths, { signal });
  await output.rows(namedRows(flatRows(rowsOf(chosen.options), chosen, read), names), { columns: [...new Set(paths)] });
}
