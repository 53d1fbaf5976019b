import type { Query, RequestOptions, Transport } from '../http/types.js';
import type { Row } from '../rest/list-read.js';
import { pageOf } from '../rest/raw-page.js';

/** Every row of a short list that describes the instance, read without a catalog. */
export async function readDefinitions(
  transport: Transport,
  path: string,
  query: Query,
  request?: RequestOptions,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const paging: Query = [
      ['limit', '1000'],
      ['offset', String(rows.length)],
      ['ordering', 'id'],
    ];
    const answer = await transport.get(path, [...query, ...paging], { ...request, mainBranch: true });
    const { results, count } = pageOf(answer, `${transport.baseUrl}api/${path}/`);
    rows.push(...results);
    if (results.length === 0 || rows.length >= (count ?? 0)) return rows;
  }
}
