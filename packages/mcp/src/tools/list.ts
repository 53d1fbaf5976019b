import type { Row } from '@netbox-ts/client/base/records';
import type { Page } from 'netbox-ts/live';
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
  const options = {
    filters,
    ...reader.options,
    ...(ordering?.length && { ordering }),
    signal: call.signal,
  };
  async function readPage(window: object): Promise<Page<Row>> {
    const page = await read({ ...options, ...window });
    call.meter.add(page.results.length);
    const { rows, warnings } = reader.present(page.results);
    return { ...page, warnings: [...page.warnings, ...warnings, ...quotedListWarnings(filters)], results: rows };
  }
  return readPages(readPage, { limit, offset }, call.settings);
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
