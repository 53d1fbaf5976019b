import type { FieldKind } from '../catalog.js';
import type { FieldRule, TypeModel } from '../model.js';
import { inRange } from '../version.js';
import { GENERIC_PREFETCHED, NAMING_COLUMNS, PARENTS, SLOW_RELATIONS } from './exceptions.js';
import type { Outline } from './outline.js';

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
    | 'list'
    | 'tags'
    | 'custom';
  /** The key in the GraphQL row, or of a list's filter. */
  readonly from: string;
  /** The GraphQL fields to select for it. */
  readonly select: readonly string[];
  /** The nested object is this type's brief form, so it can be read from that type's own list. */
  readonly briefOf?: string;
  /** The column can hold null. */
  readonly isOptional?: boolean;
  /** For a relation that can be unset: the path in a filter to a column that is null only then. */
  readonly setIf?: readonly [relation: string, column: string];
}

/** For each kind of REST field, the GraphQL types that spell the same values. Decimals and large integers come as text. */
const SCALARS: Partial<Record<FieldKind, [FieldMapping['is'], RegExp]>> = {
  text: ['plain', /^(String|UUID)$/],
  boolean: ['plain', /^Boolean$/],
  date: ['plain', /^Date$/],
  json: ['plain', /^JSON$/],
  number: ['number', /^(ID|Int|BigInt|Float|Decimal)$/],
  datetime: ['time', /^DateTime$/],
  choice: ['choice', /^(String|Int)$/],
};

/** Nothing where the two APIs may differ in the field. Without an outline, GraphQL is taken to have whatever fits. */
export function fieldMapping(type: TypeModel, name: string, outline: Outline | undefined): FieldMapping | undefined {
  const field = type.fields.get(name);
  if (!field || field.restOnly) return undefined;
  const has = (part: 'fields' | 'filters', key: string): boolean => outline?.[part].has(key) ?? true;
  if (name === 'url' || name === 'display_url') return { is: 'link', from: 'id', select: [] };
  if (name === 'tags') return field.target && has('filters', name) ? { is: 'tags', from: name, select: [] } : undefined;
  if (name === 'custom_fields') {
    // GraphQL's own `custom_fields` costs older releases a query for each row.
    const from = 'custom_field_data';
    return has('fields', from) ? { is: 'custom', from, select: [from] } : undefined;
  }
  if (name === 'display') {
    const naming = NAMING_COLUMNS.filter((column) => fieldMapping(type, column, outline)?.is.match(/plain|number/));
    return naming.length > 0 && has('fields', name)
      ? { is: 'plain', from: name, select: [name, ...naming] }
      : undefined;
  }
  const stem = name.replace(/_(type|id)$/, '');
  if (isGeneric(type, stem) && name !== stem) return genericPart(type, stem, name, outline);
  if (!isStored(type, name) || isGeneric(type, name)) return undefined;
  if (field.target) return relation(type, name, field, outline);
  const [is, scalars] = SCALARS[field.kind] ?? [];
  const member = outline?.fields.get(name);
  const fits = !outline || (member && !member.isList && scalars?.test(member.type));
  if (!is || !fits) return undefined;
  return { is, from: name, select: [name], ...(member?.isRequired === false && { isOptional: true }) };
}

/** What REST works out for each row may be worked out otherwise by GraphQL, or at a query for each row. */
function isStored({ model, label, filters }: TypeModel, name: string): boolean {
  const declared = model.catalog.types[label]?.fields[name];
  return (
    declared !== undefined && (!declared.readOnly || name === 'id' || filters.has(name) || filters.has(`${name}_id`))
  );
}

function isGeneric({ fields }: TypeModel, stem: string): boolean {
  return fields.get(`${stem}_type`)?.kind === 'text' && fields.get(`${stem}_id`)?.kind === 'number';
}

function relation(
  { model }: TypeModel,
  from: string,
  { kind, target = '' }: FieldRule,
  outline: Outline | undefined,
): FieldMapping | undefined {
  const member = outline?.fields.get(from);
  const column = neverNullColumn(model.type(target));
  const setIf =
    column && (!outline || outline.filters.get(from)?.type.endsWith('Filter')) ? ([from, column] as const) : undefined;
  if (kind === 'list') return setIf && { is: 'list', from, select: [], setIf };
  if (inRange(model.version, SLOW_RELATIONS)) return undefined;
  if (outline && (!member?.type.endsWith('Type') || member.isList || member.members)) return undefined;
  // A hidden object that is required fails the request, and one that is not must be told from an unset one.
  if (member?.isRequired === false && !setIf) return undefined;
  const briefOf = PARENTS.includes(target) && { briefOf: target };
  return { is: 'nested', from, select: [`${from} { id }`], ...briefOf, ...(setIf && { setIf }) };
}

/** Ids take no lookups on older releases, so another column stands in. */
export function neverNullColumn(type: TypeModel | undefined): string | undefined {
  return ['description', 'name', 'label', 'username'].find((name) => type?.fields.get(name)?.nullable === false);
}

/** REST gives a relation to one of several types as `<stem>_type` and `<stem>_id`. */
function genericPart(
  { model }: TypeModel,
  from: string,
  name: string,
  outline: Outline | undefined,
): FieldMapping | undefined {
  const members = outline ? outline.fields.get(from)?.members : [];
  const typeKey = `${from}_type`;
  if (!members || !inRange(model.version, GENERIC_PREFETCHED) || outline?.filters.has(typeKey) === false)
    return undefined;
  const select = [`${from} { __typename ${members.map((member) => `... on ${member} { id }`).join(' ')} }`];
  return { is: name === typeKey ? 'genericType' : 'genericId', from, select, setIf: [typeKey, 'model'] };
}
