import { inRange } from '../version.js';
import { ENTRIES, type Entry, type Group } from './entries.js';
import { GENERIC_PREFETCHED, HAS_CURSOR, type Paging, SLOW_RELATIONS } from './releases.js';

export type { Paging };

/** How a REST field is made from a GraphQL row. */
export interface FieldMapping {
  readonly is:
    | 'plain'
    | 'number'
    | 'time'
    | 'link'
    | 'choice'
    | 'nested'
    | 'genericType'
    | 'genericId'
    | 'tags'
    | 'custom';
  /** The key in the GraphQL row. */
  readonly from: string;
  /** The GraphQL fields to select for it. */
  readonly select: readonly string[];
  /** The nested object is this type's brief form, so it can be read from that type's own list. */
  readonly briefOf?: string;
}

/** The fields and filters of one type that GraphQL can answer as REST does, in one release. */
export interface RowMapping {
  readonly list: string;
  readonly input: string;
  readonly paging: Paging;
  readonly slowByRest: boolean;
  readonly fields: ReadonlyMap<string, FieldMapping>;
  /** For each REST filter, the path of the column that it compares. */
  readonly filters: ReadonlyMap<string, readonly string[]>;
  readonly takeNull: readonly string[];
}

export const MAPPED_TYPES: readonly string[] = Object.keys(ENTRIES);

/** The parents of components, which are too many to learn from the rows that nest them. */
const BRIEF_OF: Readonly<Record<string, string>> = {
  device: 'dcim.device',
  virtual_machine: 'virtualization.virtualmachine',
};

const ID_BOUNDS = ['id__gt', 'id__gte', 'id__lt', 'id__lte'];

/** GraphQL's name for each of REST's lookups, by the kind of field that takes it. */
export const LOOKUPS: Readonly<Partial<Record<FieldMapping['is'], Readonly<Record<string, string>>>>> = {
  plain: { ic: 'i_contains', isw: 'i_starts_with', iew: 'i_ends_with', ie: 'i_exact' },
  time: { gt: 'gt', gte: 'gte', lt: 'lt', lte: 'lte' },
};

export function rowMapping(label: string, version: string): RowMapping | undefined {
  const paging = inRange(version, HAS_CURSOR) ? 'cursor' : 'snapshot';
  const entry = Object.hasOwn(ENTRIES, label) ? ENTRIES[label] : undefined;
  if (!entry) return undefined;
  const groups = [entry, ...(entry.groups ?? []).filter(({ versions = {} }) => inRange(version, versions))];
  const generic = entry.generic && inRange(version, GENERIC_PREFETCHED) ? genericFields(entry.generic) : [];
  const idFilters = ['id', ...(paging === 'cursor' ? ID_BOUNDS : [])].map((key) => [key, 'id'] as const);
  const fields = [...commonFields(entry), ...groups.flatMap(groupFields), ...generic];
  // GraphQL filters a colour only by an enum.
  const lookups = fields
    .filter(([name]) => name !== 'color')
    .flatMap(([name, { is }]) => Object.keys(LOOKUPS[is] ?? {}).map((lookup) => [`${name}__${lookup}`, name] as const));
  const filters = [
    ...idFilters,
    ['tag', 'tags.slug'] as const,
    ...lookups,
    ...groups.flatMap((group) => Object.entries(group.filters ?? {})),
  ];
  return {
    list: `${entry.model.replace(/\B[A-Z][a-z]/g, '_$&').toLowerCase()}_list`,
    input: `${entry.model}Filter`,
    paging,
    slowByRest: entry.slowByRest ?? false,
    fields: new Map(fields.filter(([, { is }]) => is !== 'nested' || !inRange(version, SLOW_RELATIONS))),
    filters: new Map(filters.map(([key, path]) => [key, path.split('.')])),
    takeNull: namesIn(entry.takeNull),
  };
}

type Named = [name: string, mapping: FieldMapping];

function commonFields({ displayFrom }: Entry): Named[] {
  const display: Named = ['display', { is: 'plain', from: 'display', select: ['display', ...namesIn(displayFrom)] }];
  return [
    ...columns('number', 'id'),
    ...columns('time', 'created last_updated'),
    ...['url', 'display_url'].map((name): Named => [name, { is: 'link', from: 'id', select: [] }]),
    ['tags', { is: 'tags', from: 'tags', select: [] }],
    // The field `custom_fields` costs older releases a query for each row.
    ['custom_fields', { is: 'custom', from: 'custom_field_data', select: ['custom_field_data'] }],
    ...(displayFrom ? [display] : []),
  ];
}

function groupFields({ plain, numbers, choices, nested }: Group): Named[] {
  const relations = namesIn(nested).map((from): Named => {
    const briefOf = BRIEF_OF[from];
    return [from, { is: 'nested', from, select: [`${from} { id }`], ...(briefOf && { briefOf }) }];
  });
  return [...columns('plain', plain), ...columns('number', numbers), ...columns('choice', choices), ...relations];
}

function genericFields({ name: from, members }: NonNullable<Entry['generic']>): Named[] {
  const ids = namesIn(members).map((member) => `... on ${member} { id }`);
  const select = [`${from} { __typename ${ids.join(' ')} }`];
  return [
    [`${from}_type`, { is: 'genericType', from, select }],
    [`${from}_id`, { is: 'genericId', from, select }],
  ];
}

function columns(is: FieldMapping['is'], names: string | undefined): Named[] {
  return namesIn(names).map((from) => [from, { is, from, select: [from] }]);
}

function namesIn(names: string | undefined): string[] {
  return names?.split(' ') ?? [];
}
