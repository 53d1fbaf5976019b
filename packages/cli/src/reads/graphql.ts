import { refuse } from '@netbox-ts/shared/refuse';
import { parseObject } from '../arguments/json.js';
import type { Format, Row } from '../output/format.js';
import { leafRows } from './graphql-rows.js';
import type { Read } from './read.js';

export interface GraphqlFlags {
  variables?: string;
  operationName?: string;
  all?: boolean;
  format?: Format;
}

export async function graphql(read: Read, document: string, flags: GraphqlFlags): Promise<void> {
  const { netbox, output, signal } = read;
  const { operationName, all, format = 'json' } = flags;
  const variables = parseObject('--variables', flags.variables ?? '{}', '{"site": "ams1"}');
  const print = (rows: AsyncIterable<Row> | Row[]): Promise<void> =>
    output.rows(output.isFlat ? leafRows(rows, document, operationName) : rows);
  if (all) return print(netbox.iterateGraphql(document, variables, { operationName, signal, onWarning: read.warn }));

  const answer = await netbox.graphql(document, variables, { operationName, signal });
  read.warnOf(answer);
  if (format === 'json') return output.value(answer.data, 2);
  const [root, second] = Object.values(answer.data);
  if (second !== undefined || typeof root !== 'object')
    refuse('--format', `${format} shows the rows of one root field.`, 'Ask for one, or use --format json.');
  await print([root ?? []].flat() as Row[]);
}
