import type { Session } from '../../context.js';
import { NetBoxError } from '../../errors/netbox-error.js';
import { show } from '../../filters/values/outcome.js';
import { checkSignal } from '../../http/abort.js';
import { SECRET_HOLDERS } from '../../redaction/secrets.js';
import type { Page } from '../../types/results.js';
import type { Question } from '../check-read.js';
import type { Row } from '../list-read.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../options.js';
import { prepare } from '../prepare.js';
import { typeIn } from '../resolve.js';
import { verifyReferences } from '../verify/references.js';
import { explainRejection } from '../verify/rejections.js';
import { iterateRows, type WholeReadOptions } from '../whole/iterate.js';
import { readPage, type Window } from './page.js';

type Warned = { onWarning?: ((warning: string) => void) | undefined };

const CONDITION_KEYS = ['filters', 'unchecked', 'signal'];
const ROW_KEYS = [...CONDITION_KEYS, 'fields', 'brief'];
export const PAGE_KEYS = [...ROW_KEYS, 'ordering', 'limit', 'offset'];
const WHOLE_KEYS = [...ROW_KEYS, 'ordering', 'pageSize', 'onProgress', 'onWarning'];

export async function getObjects(session: Session, type: unknown, options: Question & Window = {}): Promise<Page<Row>> {
  checkOptionKeys(options, PAGE_KEYS, 'getObjects');
  const { limit, offset, signal } = options;
  checkSignal(signal);
  const issues = [
    ...integerIssues('limit', limit, 1, ' For every row use getAll, and for the total use count.'),
    ...integerIssues('offset', offset, 0),
  ];
  return readPage(session, await prepare(session, type, options, issues), { limit, offset, signal });
}

export async function count(
  session: Session,
  type: unknown,
  options: Question & Window & Warned = {},
): Promise<number> {
  checkOptionKeys(options, [...CONDITION_KEYS, 'onWarning'], 'count');
  return (await firstRows(session, type, { ...options, fields: ['id'] }, 1)).count;
}

export async function getOne(session: Session, type: unknown, options: Question & Window & Warned = {}): Promise<Row> {
  checkOptionKeys(options, [...ROW_KEYS, 'onWarning'], 'getOne');
  const { count, results, warnings } = await firstRows(session, type, options, 1);
  if (count === 1 && results[0]) return results[0];
  const conditions = summaryOf(session, type, options);
  if (count > 1) {
    throw new NetBoxError(
      'multiple_results',
      `${count} objects of ${type} match (${conditions}), and getOne wants one. Add a filter, or use getObjects.`,
    );
  }
  throw new NetBoxError(
    'not_found',
    [`No ${type} that this token can see matches (${conditions}).`, ...warnings].join(' '),
  );
}

/** The conditions of a read, for a message. Values are left out where one might be a secret, such as a token's key. */
function summaryOf(session: Session, type: unknown, { filters, unchecked }: Question): string {
  const { label } = typeIn(session.typed, type);
  const holdsSecrets = SECRET_HOLDERS.some((holder) => holder.label === label);
  const conditions = Object.entries({ ...(filters as object), ...(unchecked as object) }).map(([key, value]) =>
    holdsSecrets ? key : `${key}: ${show(value)}`,
  );
  return conditions.join(', ') || 'no filters';
}

async function firstRows(
  session: Session,
  type: unknown,
  options: Question & Window & Warned,
  limit: number,
): Promise<Page<Row>> {
  const { onWarning, signal } = options;
  checkSignal(signal);
  const prepared = await prepare(session, type, options, typeIssues('onWarning', onWarning, 'function'));
  const page = await readPage(session, prepared, { limit, signal });
  for (const warning of page.warnings) onWarning?.(warning);
  return page;
}

/** The pages of a whole read. */
export async function* wholeRead(
  session: Session,
  method: string,
  type: unknown,
  options: Question & WholeReadOptions & Warned = {},
): AsyncGenerator<Row[]> {
  checkOptionKeys(options, WHOLE_KEYS, method);
  const { pageSize, onProgress, onWarning, signal } = options;
  checkSignal(signal);
  const issues = [
    ...integerIssues('pageSize', pageSize, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onWarning', onWarning, 'function'),
  ];
  const { read, terms, present } = await prepare(session, type, options, issues);
  const { transport } = session;
  const verify = async (isEmpty: boolean): Promise<void> => {
    const found = read.matchesNothing ? [] : await verifyReferences(transport, read.type, terms, { isEmpty, signal });
    for (const warning of [...read.warnings, ...found]) onWarning?.(warning);
  };
  let isEmpty = true;
  try {
    for await (const rows of iterateRows(transport, read, { pageSize, onProgress, signal })) {
      if (isEmpty) await verify(false);
      isEmpty = false;
      yield rows.map(present);
    }
  } catch (error) {
    throw await explainRejection(error, transport, read.type, terms, signal);
  }
  if (isEmpty) await verify(true);
}
