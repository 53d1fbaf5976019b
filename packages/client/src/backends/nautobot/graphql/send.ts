import { type GraphQLField, isAbstractType, isObjectType } from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import type { GraphqlRequest } from '../../../http/types.js';
import { type Answer, answerOf, type Data, failedAnswer, requireRoots } from '../../common/graphql/answer.js';
import { everyField, type Selected } from '../../common/graphql/document/selection.js';
import { placeOf } from '../../common/graphql/refusal.js';
import { type Edit, requestOf } from '../../common/graphql/rewrite.js';
import type { Arguments } from './check.js';
import { ADDED_SINCE_START } from './grammar.js';
import type { Prepared } from './prepare.js';
import { redactGraphql } from './redaction.js';
import { shapeRows } from './rows.js';

/** One root list in a query of the client's own. */
export interface ListRequest {
  readonly list: GraphQLField<unknown, unknown>;
  readonly args: Arguments;
  readonly select: string;
}

/** The caller's query with its checked filters and without its paging. `more` has further arguments for root lists. */
export async function send(query: Prepared, more: ReadonlyMap<Selected, Arguments>): Promise<Data> {
  const edits = everyField(query.roots).flatMap((field) => [
    ...argumentEdits(field, { ...query.filters.get(field)?.args, ...more.get(field) }),
    ...ownSelections(query, field).map((select) => ({ field, select })),
  ]);
  const answer = await post(query, requestOf(query, edits));
  const data = query.session.secrets.masking ? redactGraphql(query.roots, answer.data) : answer.data;
  if (!data || answer.errors.length > 0) {
    if (data) shapeRows(query, data, new Map());
    throw failedAnswer('Nautobot', 'graphql_error', answer.errors, data, (error) => explain(query, error));
  }
  requireRoots(query.roots, data);
  return data;
}

function argumentEdits(field: Selected, args: Arguments): Edit[] {
  const names = field.isList ? Object.keys({ ...field.args, ...args }) : [];
  return names.map((name) => ({ field, argument: { name, value: args[name] } }));
}

/** An id tells repeated rows apart, and says whose relation was empty. */
function ownSelections({ schema, idKey, typeKey }: Prepared, { type, isRoot, isList, children }: Selected): string[] {
  // Nautobot fails on a related row of which only the type's name is selected.
  const isBare = children.every(({ field }) => field.name === '__typename');
  const needsId = (isRoot && isList) || isBare || children.some(({ nodes }) => nodes[0].selectionSet);
  const hasId = (each: unknown): boolean => needsId && isObjectType(each) && 'id' in each.getFields();
  if (!isAbstractType(type)) return hasId(type) ? [`${idKey}: id`] : [];
  const members = schema.getPossibleTypes(type).filter(hasId);
  return [`${typeKey}: __typename`, ...members.map(({ name }) => `... on ${name} { ${idKey}: id }`)];
}

/** Nautobot's locations are in the text as sent, so the place is found by the path instead. */
function explain({ roots }: Prepared, error: Issue): Issue {
  const path = error.key.replace(/\.\d+/g, '');
  const field = everyField(roots).find((each) => each.path === path);
  const isNew = /^(Cannot query field|Unknown argument) '(cf|cpf|rel|cr)_/.test(error.reason);
  return { ...error, ...(isNew && { fix: ADDED_SINCE_START }), ...placeOf(field?.nodes[0]) };
}

/** Several lists in one request. In the answer, `list0` is the first. */
export function askLists(query: Prepared, lists: readonly ListRequest[]): Promise<Answer> {
  const inBrackets = (parts: string[]): string => (parts.length > 0 ? `(${parts.join(', ')})` : '');
  const declared: string[] = [];
  const variables: Data = {};
  const fields = lists.map(({ list, args, select }, at) => {
    const given = Object.entries(args).map(([name, value]) => {
      declared.push(`$${name}_${at}: ${list.args.find((each) => each.name === name)?.type}`);
      variables[`${name}_${at}`] = value;
      return `${name}: $${name}_${at}`;
    });
    return `list${at}: ${list.name}${inBrackets(given)} { ${select} }`;
  });
  return post(query, { query: `query${inBrackets(declared)} { ${fields.join(' ')} }`, variables });
}

/** The rows of each list. An error is reported under `key`. */
export async function readLists(query: Prepared, key: string, lists: readonly ListRequest[]): Promise<Row[][]> {
  if (lists.length === 0) return [];
  const { data, errors } = await askLists(query, lists);
  const rows = lists.map((_list, at) => data?.[`list${at}`]);
  if (errors.length === 0 && rows.every(Array.isArray)) return rows;
  throw failedAnswer('Nautobot', 'graphql_error', errors, undefined, (error) => explain(query, { ...error, key }));
}

async function post({ session, signal, limits }: Prepared, request: GraphqlRequest): Promise<Answer> {
  const { timeout, maxResponseBytes } = limits;
  return answerOf(await session.transport.postGraphql(request, { signal, timeout, maxResponseBytes }));
}
