import type { FilterKind } from '@netbox-ts/catalog';
import { type RowMapping, rowMapping } from '@netbox-ts/catalog/graphql-rows';
import { isRecord, type Row } from '../../../base/records.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import type { Query, Term } from '../../../query/query.js';

/** What decides a whole read's route beside the query. */
export interface Circumstances {
  /** The server's release. */
  readonly version: string;
  readonly pageSize: number;
  /** The caller does not keep the rows, so the read must not hold them all either. */
  readonly streams: boolean;
}

/** A read that GraphQL can answer. It starts by REST all the same, since only the first page shows its size. */
export interface Candidate {
  readonly mapping: RowMapping;
  /** The rows to ask for in that page, where the read is likely to be large and a full page would cost much. */
  readonly shortOpening: number | undefined;
}

const SHORT_OPENING = 100;
/** With fewer rows left than these, GraphQL's side reads would cost more than it saves. */
const WORTH_IT = { usual: 1500, slowByRest: 300 };
/** Without a cursor, rows are put in the order of ids by holding them all. */
const MOST_HELD = { streaming: 20_000, otherwise: 1_000_000 };

/** The values that a lookup may have. The two APIs fold the case of some letters differently, and only REST takes a bare day. */
const LOOKED_UP: Partial<Record<FilterKind, RegExp>> = { text: /^[ -~]+$/, datetime: /T/ };

/** Whether GraphQL is proved to answer the parts of one query. If not, the reason. */
export function planRoute(parts: readonly Query[], { version, pageSize }: Circumstances): Candidate | string {
  const [query] = parts;
  if (!query) return 'The read is small.';
  const { type, fields, terms, ordering } = query;
  if (!fields) return 'The read does not name its fields.';
  const mapping = rowMapping(type.label, version);
  if (!mapping) return unproved(type.label);
  if (ordering.some((term) => term !== 'id')) return 'GraphQL cannot sort.';
  if (pageSize < PAGE_SIZE) return 'The read asks for small pages.';
  const field = fields.find((name) => !mapping.fields.has(name));
  if (field) return unproved(`the field ${field}`);
  const term = parts.flatMap((part) => part.terms).find((each) => !isMapped(each, mapping, parts.length === 1));
  if (term) return unproved(`the filter ${term.rule.key} with these values`);
  // REST takes a repeated key as alternatives.
  if (parts.some((part) => new Set(part.terms.map(({ rule }) => rule.key)).size < part.terms.length)) {
    return unproved('a repeated filter');
  }

  const listedIds = parts.flatMap((part) => part.terms.find(({ rule }) => rule.key === 'id')?.values ?? []).length;
  if (listedIds > 0 && mapping.paging === 'snapshot' && !mapping.slowByRest)
    return 'GraphQL is slower at a list of ids.';
  const isLikelyLarge =
    listedIds > 2 * WORTH_IT.usual || (mapping.slowByRest && (terms.length === 0 || parts.length > 1));
  return { mapping, shortOpening: isLikelyLarge ? SHORT_OPENING : undefined };
}

/** Why the rest of a read stays with REST, going by its first page and the count of its first part. */
export function reasonToStay(
  parts: readonly Query[],
  { mapping }: Candidate,
  { rows, count }: { readonly rows: readonly Row[]; readonly count: number },
  { streams }: Circumstances,
): string | undefined {
  const [{ fields = [], idsOnly }] = parts as [Query];
  const rowsLeft = count * parts.length - rows.length;
  // Tags take several side reads of their own.
  if (
    rows.length === 0 ||
    rowsLeft < WORTH_IT[mapping.slowByRest && !fields.includes('tags') ? 'slowByRest' : 'usual']
  ) {
    return 'The read is small.';
  }
  if (mapping.paging === 'snapshot' && count > mostHeld(streams)) {
    return "This release's GraphQL cannot give so many rows in order without holding them all.";
  }
  for (const name of fields) {
    const { is, briefOf } = mapping.fields.get(name) ?? {};
    const values = rows.map((row) => row[name]).filter((value) => value !== null);
    if (is !== 'nested' || idsOnly) continue;
    // Each distinct nested object takes one row by REST, from its own list or else from this one.
    const distinct = new Set(values.filter(isRecord).map(({ id }) => id)).size;
    if (distinct > rows.length / 2 && !(briefOf && mapping.slowByRest)) return `Most rows have their own ${name}.`;
  }
  return undefined;
}

/** The most rows that a release without a cursor may be asked for as one list. */
export function mostHeld(streams: boolean): number {
  return MOST_HELD[streams ? 'streaming' : 'otherwise'];
}

function isMapped({ rule, values: given }: Term, { filters, takeNull }: RowMapping, isWhole: boolean): boolean {
  const column = filters.get(rule.key)?.at(-1);
  const values = takeNull.includes(rule.key) ? given.filter((value) => value !== 'null') : given;
  if (!column || rule.sendAs || rule.repeatsRows || given.length === 0 || values.includes('null')) return false;
  if (column === 'id') return values.every((id) => /^\d{1,15}$/.test(id)) && (!rule.key.includes('__') || !values[1]);
  if (rule.lookup) return values.length === 1 && LOOKED_UP[rule.kind]?.test(values[0] as string) === true;
  // GraphQL drops this filter for a bad network. REST then finds no rows, which only the first part would show.
  if (column === 'parent') return isWhole;
  // GraphQL would test a list of tags against one and the same tag of a row.
  if (column === 'slug') return values.every((slug) => /^[\w-]+$/.test(slug)) && (rule.list !== 'all' || !values[1]);
  // Two choices can share one GraphQL name. With one value, the comparison with the first page shows that.
  return values.length === 1 && (rule.kind === 'choice' || /^(true|false)$/.test(values[0] as string));
}

function unproved(what: string): string {
  return `GraphQL is not proved to give the same rows for ${what}.`;
}
