import { isRecord, type Row } from '../../../base/records.js';
import type { Transport } from '../../../http/types.js';
import type { Argument } from './mapping.js';

/** GraphQL's answer cannot stand in for REST's. The message says why. */
export class Detour extends Error {}

export interface ListRequest {
  readonly list: string;
  readonly args: readonly Argument[];
  readonly select: readonly string[];
}

/** Every row of one root list, from one moment. Values go as variables, so that they stay text. */
export async function readList(
  transport: Transport,
  { list, args, select }: ListRequest,
  signal: AbortSignal | undefined,
): Promise<Row[]> {
  const inBrackets = (parts: string[]): string => (parts.length > 0 ? `(${parts.join(', ')})` : '');
  const declared = inBrackets(args.map(({ name, type }) => `$${name}: ${type}`));
  const given = inBrackets(args.map(({ name }) => `${name}: $${name}`));
  const query = `query${declared} { rows: ${list}${given} { ${select.join(' ')} } }`;
  const variables = Object.fromEntries(args.map(({ name, value }) => [name, value]));
  const answer = await transport.postGraphql({ query, variables }, { signal });
  const rows = isRecord(answer) && !answer.errors && isRecord(answer.data) ? answer.data.rows : undefined;
  if (!Array.isArray(rows) || !rows.every(isRecord)) throw new Detour('GraphQL answered with errors.');
  return rows;
}

export function byIds(ids: readonly unknown[]): Argument {
  return { name: 'id', type: '[String]', value: ids.map(String) };
}
