// Holds the derived mapping of GraphQL to REST against REST itself, for any type of any server.
import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import type { FilterMapping, RowMapping } from '@netbox-ts/catalog/graphql-rows';
import { expect } from 'vitest';
import { filterOf } from '../../../packages/client/src/backends/netbox/graphql/rows/filters.js';
import { fetchLists } from '../../../packages/client/src/backends/netbox/graphql/rows/request.js';
import { graphqlRows, mappingsOn } from '../../../packages/client/src/backends/netbox/graphql/rows/source.js';
import { stripNestedCounts } from '../../../packages/client/src/backends/netbox/nested-counts.js';
import { restSource } from '../../../packages/client/src/backends/netbox/rest/source.js';
import { isMapped } from '../../../packages/client/src/backends/netbox/route/plan.js';
import type { Row } from '../../../packages/client/src/base/records.js';
import type { Transport } from '../../../packages/client/src/http/types.js';
import { type Query, queryOf, type Term } from '../../../packages/client/src/query/query.js';

const { signal } = new AbortController();

/** What GraphQL says of a value or a key that its schema lacks. It then gives no rows, and REST takes over. */
const REJECTED = /(got|has) invalid value|Expected type|does not exist in/;

export interface Subject {
  transport: Transport;
  type: TypeModel;
  mapping: RowMapping;
}

export function mappingOf(transport: Transport, type: TypeModel): Promise<RowMapping | undefined> {
  return mappingsOn(transport, type.model, signal)(type, [...type.filters.keys()]);
}

export function mappedFields({ type, mapping }: Subject): string[] {
  return [...type.fields.keys()].filter((name) => mapping.field(name));
}

export async function byRest(transport: Transport, query: Query): Promise<Row[]> {
  const found: Row[] = [];
  for await (const { rows } of restSource(transport).rows([query], 1000, signal)) found.push(...rows);
  return found;
}

export function readOf({ transport, mapping }: Subject, rows: Row[]) {
  const sample = { rows: structuredClone(rows.slice(0, 1)), count: rows.length };
  const rest = restSource(transport);
  return { transport, mapping, sample, rest, streams: false, mappingOf: mappingOf.bind(undefined, transport) };
}

/** Only the first of REST's rows is given to the source, which must find out all else. */
export async function expectSameRows(
  subject: Subject,
  query: Query,
  whole: Row[],
  chosenBy = 'graphql',
): Promise<void> {
  const isReduced = (name: string): boolean => query.idsOnly && subject.mapping.field(name)?.is === 'nested';
  const expected = whole.map((row) => {
    const value = (name: string): unknown => (isReduced(name) && row[name] ? { id: (row[name] as Row).id } : row[name]);
    return Object.fromEntries(['id', ...(query.fields ?? [])].map((name) => [name, value(name)]));
  });
  const rows: Row[] = [];
  for await (const delivery of graphqlRows(readOf(subject, whole), [query], chosenBy, signal))
    rows.push(...delivery.rows);
  expect(rows.map(stripNestedCounts)).toStrictEqual(structuredClone(expected.slice(1)).map(stripNestedCounts));
}

const targets = new Map<string, Promise<Row[]>>();

/** Values for a filter that match some of the rows, and if it can be, not all. */
async function valuesFor(
  { transport, type }: Subject,
  rule: FilterRule,
  filter: FilterMapping,
  rows: Row[],
): Promise<string[]> {
  const column = filter.path.at(-1) as string;
  if (rule.base === 'tag') return rows.flatMap(({ tags = [] }) => tags.map(({ slug }) => slug)).slice(0, 1);
  if (filter.values === 'network') return ['10.0.0.0/9', '192.0.2.0/24', '2001:db8::/32'];
  let holders = rows;
  if (filter.path.length > 1) {
    const far = type.model.type(
      rule.target?.type ?? type.fields.get(filter.path[0] as string)?.target ?? '',
    ) as TypeModel;
    const key = `${far?.label} ${column}`;
    if (far && !targets.has(key)) targets.set(key, byRest(transport, queryOf(far, { fields: [column] })));
    const nested = rows.flatMap((row) => row[rule.base.replace(/_id$/, '')] ?? []).filter((each) => each[column]);
    holders = nested.length > 0 ? nested : ((await targets.get(key)) ?? []);
  }
  const all = [
    ...new Set(
      holders
        .map((row) => row[column]?.value ?? row[column])
        .filter((each) => (each ?? '') !== '')
        .map(String),
    ),
  ];
  const middle = all[all.length >> 1];
  if (middle === undefined) return [];
  if (filter.lookup === 'in_list') return all.filter((_, at) => at % 2 === 0).slice(0, 30);
  const part = { i_contains: middle.slice(1, 3), i_starts_with: middle.slice(0, 2), i_ends_with: middle.slice(-2) }[
    filter.lookup
  ];
  return [filter.values === 'text' ? (part?.trim() || middle).toUpperCase() : middle];
}

/**
 * Terms for every mapped filter: its bare key, its null, and one of its lookups. NetBox makes the lookups of all columns
 * by one rule, so they take turns from column to column.
 */
export async function trialsOf(subject: Subject, rows: Row[], turn: number): Promise<Term[]> {
  const rules = [...subject.type.filters.values()].filter(({ key }) => subject.mapping.filter(key));
  const terms: Term[] = [];
  for (const [at, base] of [...new Set(rules.map((rule) => rule.base))].entries()) {
    const lookups = rules.filter((rule) => rule.base === base && rule.lookup);
    for (const rule of [rules.find(({ key }) => key === base), lookups[(turn + at) % lookups.length]].filter(Boolean)) {
      const filter = subject.mapping.filter(rule.key) as FilterMapping;
      const values = await valuesFor(subject, rule, filter, rows);
      terms.push({ rule, values: rule.list === 'one' ? values.slice(0, 1) : values });
      if (rule.takesNull && !rule.lookup) terms.push({ rule, values: ['null', ...values.slice(0, (turn + at) % 2)] });
    }
  }
  return terms.filter((term) => isMapped(term, subject.mapping));
}

/** The ids that REST gives for the terms, and how GraphQL's answer differs, if it does. */
export async function tried(
  subject: Subject,
  terms: Term[],
): Promise<{ ids: unknown[]; fault?: string; isRejected?: true }> {
  const { transport, type, mapping } = subject;
  const asking = async () => fetchLists(readOf(subject, []), 'id', [{ filter: filterOf(terms, mapping) }], signal);
  const [expected, found] = await Promise.all([
    byRest(transport, queryOf(type, { terms, fields: ['id'] })),
    asking().then(([list]) => list.map(({ id }) => id).sort((a, b) => a - b), String),
  ]);
  const ids = expected.map(({ id }) => id);
  if (typeof found === 'string' && (REJECTED.test(found) || /two lists|no name for/.test(found)))
    return { ids, isRejected: true };
  const mayBeNarrower = terms.some(({ rule }) => mapping.filter(rule.key)?.mayBeNarrower);
  const isRight =
    String(found) === String(ids) || (mayBeNarrower && Array.isArray(found) && found.every((id) => ids.includes(id)));
  const what = terms.map(({ rule, values }) => `${rule.key}=${values}`).join('&');
  return isRight ? { ids } : { ids, fault: `${what}: REST ${ids}; GraphQL ${found}` };
}
