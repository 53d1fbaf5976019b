import { advice, joined, remedy, type Text } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../base/options.js';
import { collect, eachRow, type Row } from '../base/records.js';
import { show } from '../base/show.js';
import { oncePerWarning, reported } from '../base/warnings.js';
import type { Backend, WholeReadOptions } from '../engine/backend.js';
import { type Call, readAll, readCount, readObject, readPage, readRows } from '../engine/call.js';
import type { Slice } from '../engine/source.js';
import type { QueryOptions } from '../query/check.js';
import { typeIn } from '../query/names.js';
import type { WarningOption } from './types/options.js';
import type { Page } from './types/results.js';

type Options = Call['options'] & WarningOption;

type WholeOptions = Options & WholeReadOptions & Pick<Slice, 'limit'>;

export const CONDITION_KEYS = ['filters', 'unchecked', 'limits', 'signal'];
const ROW_KEYS = [...CONDITION_KEYS, 'fields', 'omit', 'brief', 'include'];
export const PAGE_KEYS = [...ROW_KEYS, 'ordering', 'limit', 'offset'];
export const WHOLE_KEYS = [...ROW_KEYS, 'ordering', 'limit', 'pageSize', 'onProgress', 'onStep', 'onWarning'];

export async function getObjects(backend: Backend, type: unknown, options: Options & Slice = {}): Promise<Page<Row>> {
  checkOptionKeys(options, PAGE_KEYS, 'getObjects');
  const { limit, offset = 0 } = options;
  const issues = [
    ...integerIssues('limit', limit, 1, ' For every row use getAll, and for the total use count.'),
    ...integerIssues('offset', offset, 0),
  ];
  const { count, rows, warnings } = await readPage(backend, { type, options, issues }, { limit, offset });
  const end = offset + rows.length;
  const page = { count, results: rows, nextOffset: end < count ? end : null };
  if (end >= count || limit === undefined || rows.length >= limit) return { ...page, ...reported(warnings) };
  const goOn = remedy('use', 'getAll', ' Go on from nextOffset, or use getAll.');
  const capped = advice`limit: The server sends at most ${String(rows.length)} rows at a time.${goOn}`;
  return { ...page, ...reported([...warnings, capped]) };
}

/** It takes no filters: NetBox would answer a mismatch with the 404 of a missing object. */
export async function getById(backend: Backend, type: unknown, id: unknown, options: Options = {}): Promise<Row> {
  checkOptionKeys(options, ['fields', 'omit', 'brief', 'include', 'limits', 'signal', 'onWarning'], 'getById');
  const issues = typeIssues('onWarning', options.onWarning, 'function');
  return readObject(backend, { type, options, issues }, backend.checkId(id), options);
}

export async function count(backend: Backend, type: unknown, options: Options = {}): Promise<number> {
  checkOptionKeys(options, [...CONDITION_KEYS, 'onWarning'], 'count');
  const issues = typeIssues('onWarning', options.onWarning, 'function');
  return readCount(backend, { type, options: { ...options, fields: ['id'] }, issues }, options);
}

export async function getOne(backend: Backend, type: unknown, options: Options = {}): Promise<Row> {
  const { row, warnings } = await onlyRow(backend, 'getOne', type, options);
  if (row) return row;
  const what = `No ${type} that this token can see matches (${summaryOf(backend, type, options)}).`;
  throw new NetBoxError('not_found', joined([what, ...warnings], ' '));
}

export async function findOne(backend: Backend, type: unknown, options: Options = {}): Promise<Row | undefined> {
  return (await onlyRow(backend, 'findOne', type, options)).row;
}

async function onlyRow(
  backend: Backend,
  method: string,
  type: unknown,
  options: Options,
): Promise<{ row: Row | undefined; warnings: Text[] }> {
  checkOptionKeys(options, [...ROW_KEYS, 'onWarning'], method);
  const { onWarning = backend.onWarning } = options;
  const issues = typeIssues('onWarning', onWarning, 'function');
  const { count, rows, warnings } = await readPage(backend, { type, options, issues }, { limit: 1 });
  warnings.forEach(oncePerWarning(onWarning));
  if (count <= 1) return { row: rows[0], warnings };
  throw new NetBoxError(
    'multiple_results',
    `${count} objects of ${type} match (${summaryOf(backend, type, options)}),`,
    {
      fix: advice`and ${remedy('use', method, method, 'this read')} wants one. Add a filter, or use ${remedy('use', 'getObjects')}.`,
    },
  );
}

/** The conditions of a read, for a message. Values are left out where one might be a secret, such as a token's key. */
function summaryOf(backend: Backend, type: unknown, { filters, unchecked }: QueryOptions): string {
  const { label } = typeIn(backend.typed, type);
  const holdsSecrets = backend.secrets.areIn(label);
  const conditions = Object.entries({ ...(filters as object), ...(unchecked as object) }).map(([key, value]) =>
    holdsSecrets ? key : `${key}: ${show(value)}`,
  );
  return conditions.join(', ') || 'no filters';
}

export async function getAll(backend: Backend, type: unknown, options: WholeOptions = {}): Promise<Row[]> {
  const call = wholeCall('getAll', type, options);
  return options.limit === undefined ? readAll(backend, call, options) : collect(readRows(backend, call, options));
}

export async function* iterate(backend: Backend, type: unknown, options: WholeOptions = {}): AsyncGenerator<Row> {
  yield* eachRow(readRows(backend, wholeCall('iterate', type, options), options), options);
}

function wholeCall(method: string, type: unknown, options: WholeOptions): Call {
  checkOptionKeys(options, WHOLE_KEYS, method);
  const issues = [
    ...integerIssues('limit', options.limit, 1),
    ...integerIssues('pageSize', options.pageSize, 1),
    ...typeIssues('onProgress', options.onProgress, 'function'),
    ...typeIssues('onStep', options.onStep, 'function'),
    ...typeIssues('onWarning', options.onWarning, 'function'),
  ];
  return { type, options, issues };
}
