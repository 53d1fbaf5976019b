import type { Row } from '../../../base/records.js';
import { readList } from '../../../http/lists.js';
import type { RequestOptions, Transport, UrlParameters } from '../../../http/types.js';

/** Every row of a short list that describes the instance. It is the same in every branch. */
export function readDefinitions(
  transport: Transport,
  path: string,
  parameters: UrlParameters,
  request?: RequestOptions,
): Promise<Row[]> {
  return readList(transport, path, [...parameters, ['ordering', 'id']], { ...request, mainBranch: true });
}
