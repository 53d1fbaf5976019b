import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../base/options.js';
import { eachRow, type Row } from '../base/records.js';
import { SECRET_HOLDERS } from '../base/secrets.js';
import { show } from '../base/show.js';
import { type Call, readAll, readCount, readObject, readPage, readRows } from '../execute/call.js';
import type { WholeReadOptions } from '../execute/executor.js';
import type { Session } from '../instance/context.js';
import type { QueryOptions } from '../query/check.js';
import { checkId, typeIn } from '../query/names.js';
import type { Slice } from '../sources/source.js';
import type { WarningOption } from './types/options.js';
import type { Page } from './types/results.js';

type Options = Call['options'] & WarningOption;

type WholeOptions = Options & WholeReadOptions;

export const CONDITION_KEYS = ['filters', 'unchecked', 'limits', 'signal'];
const ROW_KEYS = [...CONDITION_KEYS, 'fields', 'brief', 'include'];
export const PAGE_KEYS = [...ROW_KEYS, 'ordering', 'limit', 'offset'];
const WHOLE_KEYS = [...ROW_KEYS, 'ordering', 'pageSize', 'onProgress', 'onWarning'];

export async function getObjects(session: Session, type: unknown, options: Options & Slice = {}): Promise<Page<Row>> {
  checkOptionKeys(options, PAGE_KEYS, 'getObjects');
  const { limit, offset = 0 } = options;
  const issues = [
    ...integerIssues('limit', limit, 1, ' For every row use getAll, and for the total use count.'),
    ...integerIssues('offset', offset, 0),
  ];
  const { count, rows, warnings } = await readPage(session, { type, options, issues }, { limit, offset });
  const end = offset + rows.length;
  const page = { count, results: rows, nextOffset: end < count ? end : null, warnings };
  if (end >= count || limit === undefined || rows.length >= limit) return page;
  const { fix, remedies } = advice`${remedy('use', 'getAll', ' Go on from nextOffset, or use getAll.')}`;
  warnings.push(`limit: The server sends at most ${rows.length} rows at a time.${fix}`);
  return { ...page, remedies };
}

/** It takes no filters: NetBox would answer a mismatch with the 404 of a missing object. */
export async function getById(session: Session, type: unknown, id: unknown, options: Options = {}): Promise<Row> {
  checkOptionKeys(options, ['fields', 'brief', 'include', 'limits', 'signal'], 'getById');
  return readObject(session, { type, options }, checkId(id));
}

export async function count(session: Session, type: unknown, options: Options = {}): Promise<number> {
  checkOptionKeys(options, [...CONDITION_KEYS, 'onWarning'], 'count');
  const issues = typeIssues('onWarning', options.onWarning, 'function');
  return readCount(session, { type, options: { ...options, fields: ['id'] }, issues }, options);
}

export async function getOne(session: Session, type: unknown, options: Options = {}): Promise<Row> {
  checkOptionKeys(options, [...ROW_KEYS, 'onWarning'], 'getOne');
  const { count, rows, warnings } = await firstRow(session, type, options);
  if (count === 1 && rows[0]) return rows[0];
  const conditions = summaryOf(session, type, options);
  if (count > 1) {
    throw new NetBoxError(
      'multiple_results',
      `${count} objects of ${type} match (${conditions}),`,
      advice`and ${remedy('use', 'getOne', 'getOne', 'this read')} wants one. Add a filter, or use ${remedy('use', 'getObjects')}.`,
    );
  }
  throw new NetBoxError(
    'not_found',
    [`No ${type} that this token can see matches (${conditions}).`, ...warnings].join(' '),
  );
}

/** The conditions of a read, for a message. Values are left out where one might be a secret, such as a token's key. */
function summaryOf(session: Session, type: unknown, { filters, unchecked }: QueryOptions): string {
  const { label } = typeIn(session.typed, type);
  const holdsSecrets = SECRET_HOLDERS.some((holder) => holder.label === label);
  const conditions = Object.entries({ ...(filters as object), ...(unchecked as object) }).map(([key, value]) =>
    holdsSecrets ? key : `${key}: ${show(value)}`,
  );
  return conditions.join(', ') || 'no filters';
}

async function firstRow(session: Session, type: unknown, options: Options): ReturnType<typeof readPage> {
  const { onWarning } = options;
  const issues = typeIssues('onWarning', onWarning, 'function');
  const page = await readPage(session, { type, options, issues }, { limit: 1 });
  for (const warning of page.warnings) onWarning?.(warning);
  return page;
}

export async function getAll(session: Session, type: unknown, options: WholeOptions = {}): Promise<Row[]> {
  return readAll(session, wholeCall('getAll', type, options), options);
}

export async function* iterate(session: Session, type: unknown, options: WholeOptions = {}): AsyncGenerator<Row> {
  yield* eachRow(readRows(session, wholeCall('iterate', type, options), options), options);
}

function wholeCall(method: string, type: unknown, options: WholeOptions): Call {
  checkOptionKeys(options, WHOLE_KEYS, method);
  const issues = [
    ...integerIssues('pageSize', options.pageSize, 1),
    ...typeIssues('onProgress', options.onProgress, 'function'),
    ...typeIssues('onWarning', options.onWarning, 'function'),
  ];
  return { type, options, issues };
}
