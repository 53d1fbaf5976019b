import type { Row } from '@netbox-ts/client/base/records';
import type { Page } from 'netbox-ts/live';
import { warningsOf } from '../wording.js';
import { readPages } from './paging.js';
import { readerFor } from './rows.js';
import type { Call } from './tool.js';

interface ListArguments {
  filters: Row | undefined;
  fields: string[] | undefined;
  brief: boolean | undefined;
  ordering: string[] | undefined;
  offset: number | undefined;
  limit: number;
}

/** The answer of a tool that lists objects. `read` is the client's method for one page. */
export async function readList(
  objectType: string,
  { filters, fields, brief, ordering, limit, offset = 0 }: ListArguments,
  call: Call,
  read: (options: object) => Promise<Page<unknown>>,
): Promise<Row> {
  const reader = await readerFor(objectType, fields, brief, call);
  // A page carries its own warnings.
  const { onWarning: _, ...shape } = reader.options;
  const options = {
    filters,
    ...shape,
    ...(ordering?.length && { ordering }),
    signal: call.signal,
  };
  async function readPage(window: object): Promise<Page<Row>> {
    const page = await read({ ...options, ...window });
    call.meter.add(page.results.length);
    return { ...page, results: reader.present(page.results).rows };
  }
  const { results, ...answer } = await readPages(readPage, { limit, offset }, call.settings);
  // What none of the rows has is known only after the last page.
  const own = [...reader.present([]).warnings, ...quotedListWarnings(filters)];
  return { ...answer, ...warningsOf({ warnings: [...((answer.warnings as string[]) ?? []), ...own] }), results };
}

/**
 * Warns of each filter value that is a JSON list inside a string. A text filter takes it as one name, which matches
 * nothing without an error. It is not unpacked, since a name may really be written so.
 */
function quotedListWarnings(filters: Readonly<Row> = {}): string[] {
  const note = 'The value was matched as one text, brackets and all. For several values give a JSON list.';
  return Object.entries(filters)
    .filter(([, value]) => typeof value === 'string' && /^\[\s*(["']).*\1\s*\]$/s.test(value.trim()))
    .map(([key]) => `${key}: ${note}`);
}
