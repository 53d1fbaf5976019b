import { advice, remedy } from '@netbox-ts/catalog';
import { type Issue, NetBoxError, type NetBoxErrorCode } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
import type { Selected } from './document/selection.js';
import { MOST_ADVISED } from './limits.js';

export type Data = Record<string, unknown>;

export interface Answer {
  readonly data: Data | undefined;
  /** The key of each is its path in the answer. */
  readonly errors: readonly Issue[];
}

const LONGEST_MESSAGE = 400;

export function answerOf(body: unknown): Answer {
  const { data, errors } = isRecord(body) ? body : ({} as Data);
  const listed = errors == null ? [] : [errors].flat();
  if (!isRecord(data) && listed.length === 0) {
    throw new NetBoxError('invalid_response', 'The GraphQL answer holds neither data nor errors.');
  }
  return { data: isRecord(data) ? data : undefined, errors: listed.map(errorOf) };
}

function errorOf(entry: unknown): Issue {
  const { message = JSON.stringify(entry), path } = isRecord(entry) ? entry : ({} as Data);
  // Django follows an unknown column with the names of all the others.
  const text = typeof message === 'string' ? message : JSON.stringify(message);
  const short = text
    .replace(/Choices are: .*/s, '')
    .trim()
    .slice(0, LONGEST_MESSAGE);
  return { key: (Array.isArray(path) && path.join('.')) || 'query', reason: short, fix: '' };
}

/** The data of a query of the client's own. */
export function dataOf(body: unknown, product: string): Data {
  const { data, errors } = answerOf(body);
  if (data && errors.length === 0) return data;
  throw new NetBoxError('graphql_error', `${product} answered with errors.`, { issues: errors.slice(0, MOST_ADVISED) });
}

/** Every value at a dotted path of an answer, through its lists. */
export function valuesAt(data: Data, path: string): unknown[] {
  return path
    .split('.')
    .reduce<unknown[]>((values, key) => values.flatMap((value) => (isRecord(value) ? value[key] : [])), [data]);
}

export function requireRoots(roots: readonly Selected[], data: Data): void {
  const missing = roots.find(
    ({ key, isList }) => data[key] === undefined || (isList && data[key] !== null && !Array.isArray(data[key])),
  );
  if (missing) throw new NetBoxError('invalid_response', `The GraphQL answer lacks ${missing.key}.`);
}

/** The error for an answer to the caller's query that has `errors`. */
export function failedAnswer(
  product: string,
  code: NetBoxErrorCode,
  errors: readonly Issue[],
  data: Data | undefined,
  explain: (error: Issue) => Issue,
): NetBoxError {
  const count = errors.length === 1 ? 'an error' : `${errors.length} errors`;
  const partial = data ? remedy('use', 'data', ", and the partial data in this error's `data`") : '';
  const summary = advice`${product} answered the GraphQL query with ${count}${partial}.`;
  return new NetBoxError(code, summary, { issues: errors.slice(0, MOST_ADVISED).map(explain), ...(data && { data }) });
}
