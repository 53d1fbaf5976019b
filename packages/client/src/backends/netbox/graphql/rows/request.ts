import { isRecord } from '../../../../base/records.js';
import { dataOf } from '../../../common/graphql/answer.js';
import { doubt, type Filter, type RawRow, type Read } from './read.js';

export const LIST_SIZE = 1000;

export type Pagination = { readonly start?: number; readonly offset?: number; readonly limit: number };

/** One list in a request. */
export interface ListRequest {
  readonly filter: Filter | undefined;
  /** Absent for the whole list. */
  readonly pagination?: Pagination | undefined;
}

/** The rows of several lists of the read's type, from one request. `selection` must have `id`. */
export async function fetchLists(
  { transport, mapping: { list, input } }: Read,
  selection: string,
  requests: readonly ListRequest[],
  signal: AbortSignal,
): Promise<RawRow[][]> {
  // NetBox limits the number of aliases, and the first list needs none.
  const keyOf = (at: number): string => (at === 0 ? list : `list${at}`);
  const lists = requests.map(({ pagination }, at) => {
    const paging = pagination ? `, pagination: ${JSON.stringify(pagination).replaceAll('"', '')}` : '';
    return `${at === 0 ? '' : `${keyOf(at)}: `}${list}(filters: $filter${at}${paging}) { ${selection} }`;
  });
  const query = `query (${requests.map((_, at) => `$filter${at}: ${input}`).join(', ')}) { ${lists.join(' ')} }`;
  const variables = Object.fromEntries(requests.map(({ filter = null }, at) => [`filter${at}`, filter]));
  const data = dataOf(await transport.postGraphql({ query, variables }, { signal }), 'NetBox');
  return requests.map((_, at) => rowsOf(data[keyOf(at)]));
}

export async function fetchList(
  read: Read,
  selection: string,
  request: ListRequest,
  signal: AbortSignal,
): Promise<RawRow[]> {
  return (await fetchLists(read, selection, [request], signal))[0] as RawRow[];
}

function rowsOf(list: unknown): RawRow[] {
  if (!Array.isArray(list)) throw doubt('The GraphQL answer lacks a list.');
  for (const row of list) {
    const id = isRecord(row) && typeof row.id === 'string' ? Number(row.id) : Number.NaN;
    if (!Number.isSafeInteger(id)) throw doubt('A row in the GraphQL answer lacks its id.');
    row.id = id;
  }
  return list;
}
