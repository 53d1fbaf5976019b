import { type Issue, NetBoxError } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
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
export function dataOf(body: unknown): Data {
  const { data, errors } = answerOf(body);
  if (data && errors.length === 0) return data;
  throw new NetBoxError('graphql_error', 'NetBox answered with errors.', { issues: errors.slice(0, MOST_ADVISED) });
}

/** Every value at a dotted path of an answer, through its lists. */
export function valuesAt(data: Data, path: string): unknown[] {
  return path
    .split('.')
    .reduce<unknown[]>((values, key) => values.flatMap((value) => (isRecord(value) ? value[key] : [])), [data]);
}
