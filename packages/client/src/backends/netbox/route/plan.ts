import { type FilterMapping, type RowMapping, rowMapping } from '@netbox-ts/catalog/graphql-rows';
import { isRecord } from '../../../base/records.js';
import type { CountedRows } from '../../../engine/source.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { changed, type Query, type Term } from '../../../query/query.js';
import { idOrderOf } from '../rest/by-id.js';
import { SECRET_HOLDERS } from '../secrets.js';
import { sortKeysOf } from './sort-keys.js';

/** What decides a whole read's route beside the query. */
export interface Circumstances {
  readonly pageSize: number;
  /** The caller does not keep the rows, so the read must not hold them all either. */
  readonly streams: boolean;
}

/** A read that GraphQL can answer. It starts by REST all the same, since only a first page shows its size. */
export interface Candidate {
  readonly mapping: RowMapping;
  /** The rows to ask for in that page. */
  readonly opening: number;
  /** Which API finds the rows. Where GraphQL lacks a filter, REST chooses the ids. */
  readonly chosenBy: 'graphql' | 'rest';
}

/** A first page should cost little more than its request, and still hold most small reads whole. */
const OPENING = { usual: 250, likelyLarge: 100 };
/** With fewer rows left than these, GraphQL's side reads would cost more than it saves. */
const WORTH_IT = { usual: 1500, slowByRest: 300 };
/** Without a cursor, rows are put in the order of ids by holding them all. */
const MOST_HELD = { streaming: 20_000, otherwise: 1_000_000 };
/** Reading ids by REST first pays where the rows have this many fields that REST must look up. */
const COSTLY_FIELDS = 2;

const SMALL = 'The read is small.';

/** The values that both APIs read alike. Only REST takes a bare day for a time. */
const VALUES: Record<FilterMapping['values'], RegExp> = {
  id: /^\d{1,15}$/,
  number: /^-?\d{1,9}$/,
  text: /^\S(.*\S)?$/,
  time: /T/,
  boolean: /^(true|false)$/,
  choice: /./,
  network: /./,
};
/** The two APIs fold the case of other letters differently. */
const ASCII = /^[ -~]+$/;

/**
 * Whether GraphQL can answer the parts of one query. If not, the reason. Without the mapping to the server's own
 * schema, it tells whether that is worth asking for.
 */
export function planRoute(
  parts: readonly Query[],
  { pageSize }: Circumstances,
  known?: RowMapping,
): Candidate | string {
  const [query] = parts;
  if (!query) return SMALL;
  const { type, fields, terms } = query;
  if (!fields) return 'The read does not name its fields.';
  if (!idOrderOf(changed(query, { ordering: [] }))) return unproved(`this read of ${type.label}`);
  // GraphQL's errors quote the values that they were given.
  if (SECRET_HOLDERS.some(({ label }) => label === type.label)) return 'The type holds secrets.';
  if (pageSize < PAGE_SIZE) return 'The read asks for small pages.';
  const mapping = known ?? rowMapping(type);
  const keys = sortKeysOf(query, mapping);
  if (!keys || (keys.length > 0 && parts.length > 1)) return 'GraphQL cannot sort.';
  const field = ['id', ...fields].find((name) => !mapping.field(name));
  if (field) return unproved(`the field ${field}`);

  const worthIt = WORTH_IT[mapping.slowByRest ? 'slowByRest' : 'usual'];
  const listedIds = parts.flatMap((part) => part.terms.find(({ rule }) => rule.key === 'id')?.values ?? []).length;
  if (listedIds > 0 && listedIds < OPENING.likelyLarge + worthIt) return SMALL;
  if (listedIds > 0 && mapping.paging === 'snapshot' && !mapping.slowByRest)
    return 'GraphQL is slower at a list of ids.';

  const term = parts.map((part) => unmappedIn(part, mapping)).find(Boolean);
  const costly = fields.filter((name) => /nested|tags|custom/.test(mapping.field(name)?.is ?? ''));
  const areIdsCheaper =
    mapping.paging === 'cursor' && mapping.hasCheapIds && costly.length >= COSTLY_FIELDS && !query.idsOnly;
  if (term && !areIdsCheaper) return unproved(`the filter ${term.rule.key} with these values`);
  const isLikelyLarge = mapping.slowByRest || terms.length === 0 || parts.length > 1;
  // REST cannot go on after a short page of a sorted read, and would have to read it again.
  const opening = keys.length > 0 && !mapping.slowByRest ? pageSize : OPENING[isLikelyLarge ? 'likelyLarge' : 'usual'];
  return { mapping, opening, chosenBy: term ? 'rest' : 'graphql' };
}

/** Why the rest of a read stays with REST, going by its first page and the count of its first part. */
export function reasonToStay(
  parts: readonly Query[],
  { mapping }: Candidate,
  { rows, count }: CountedRows,
  { streams }: Circumstances,
): string | undefined {
  const [query] = parts as [Query];
  const { fields = [], idsOnly } = query;
  const keys = sortKeysOf(query, mapping) ?? [];
  // Tags take several side reads of their own, and so does a sort.
  const isCheap = mapping.slowByRest && !fields.includes('tags') && keys.length === 0;
  if (rows.length === 0 || count * parts.length - rows.length < WORTH_IT[isCheap ? 'slowByRest' : 'usual'])
    return SMALL;
  if ((mapping.paging === 'snapshot' || keys.length > 0) && count > mostHeld(streams))
    return 'GraphQL cannot give so many rows in order without holding them all.';
  const distinct = (name: string, keyOf: (value: unknown) => unknown): number =>
    new Set(rows.map((row) => keyOf(row[name])).filter((key) => key != null)).size;
  const manifold = keys.find(({ name, isText }) => isText && distinct(name, JSON.stringify) > rows.length / 2);
  if (manifold) return `Most rows have their own ${manifold.name}, and only REST knows its order.`;
  // Each distinct nested object takes one row by REST, from its own list or else from this one. So does each list.
  const own = fields.find((name) => {
    const { is, briefOf } = mapping.field(name) ?? {};
    if (is === 'list') return rows.filter((row) => (row[name] as unknown[]).length > 0).length > rows.length / 2;
    if (is !== 'nested' || idsOnly || (briefOf && mapping.slowByRest)) return false;
    return distinct(name, (value) => (isRecord(value) ? value.id : null)) > rows.length * 0.9;
  });
  return own && `Most rows have their own ${own}.`;
}

/** The most rows that a release without a cursor may be asked for as one list. */
export function mostHeld(streams: boolean): number {
  return MOST_HELD[streams ? 'streaming' : 'otherwise'];
}

function unmappedIn({ terms }: Query, mapping: RowMapping): Term | undefined {
  // REST takes a repeated key as alternatives.
  const isRepeated = (term: Term): boolean => terms.some((other) => other !== term && other.rule.key === term.rule.key);
  return terms.find((term) => !isMapped(term, mapping) || isRepeated(term));
}

export function isMapped({ rule, values: given }: Term, mapping: RowMapping): boolean {
  const filter = mapping.filter(rule.key);
  if (!filter || given.length === 0) return false;
  const values = filter.unsetBy && !filter.isNegated ? given.filter((value) => value !== 'null') : given;
  // GraphQL would test a list of tags against one and the same tag of a row.
  if ((filter.lookup !== 'in_list' || rule.base === 'tag') && values.length > 1) return false;
  const isFolded = filter.lookup.startsWith('i_');
  return values.every(
    (value) => value !== 'null' && VALUES[filter.values].test(value) && (!isFolded || ASCII.test(value)),
  );
}

export function unproved(what: string): string {
  return `GraphQL is not proved to give the same rows for ${what}.`;
}
