import {
  type CatalogField,
  type CatalogType,
  type FilterRule,
  isUnsetTest,
  splitKey,
  type TypeModel,
} from '@netbox-ts/catalog';
import { sentAs } from '../../../query/filters/term.js';
import type { Query } from '../../../query/query.js';

/** One argument of a root list, with GraphQL's type for it. */
export interface Argument {
  readonly name: string;
  readonly type: string;
  readonly value: unknown;
}

/** How a field's REST form is made from what GraphQL sends. */
export interface Column {
  readonly name: string;
  /** What to select, if anything. */
  readonly select: string;
  /**
   * `plain`: as it is. `time`: with `Z` for UTC. `nested`: the id of a related row, or null for a hidden one too.
   * `choice`: a name of GraphQL's own. `custom`: the keys that a row has stored. `own`: the row's own type and link.
   */
  readonly is: 'plain' | 'time' | 'nested' | 'choice' | 'custom' | 'own';
  /** The type of the related rows. */
  readonly target?: TypeModel;
  /** The related rows that the token may not view can be left out. */
  readonly mayOmit?: boolean;
}

/** A query in GraphQL's terms. */
export interface Mapping {
  readonly list: string;
  readonly args: readonly Argument[];
  readonly columns: readonly Column[];
}

/** GraphQL's scalars that are spelt as REST spells that kind of field. */
const PLAIN: Readonly<Record<string, readonly string[]>> = {
  text: ['String', 'UUID', 'Decimal'],
  number: ['Int', 'BigInt', 'Float'],
  boolean: ['Boolean'],
  date: ['Date'],
};

/** How GraphQL gives the rows of a plain query, or why it cannot. Both APIs have the same filters. */
export function mappingOf({ type, terms, fields, visibleLinks }: Query): Mapping | string {
  const { graphql: list, filters } = declared(type);
  if (!list) return `GraphQL has no list of ${type.label}.`;
  if (!filters.id) return `Rows of ${type.label} cannot be read by id, to check them.`;
  if (!fields) return 'The read does not name its fields.';
  const names = [...new Set(['id', ...fields])];
  const columns = names.map((name) => columnOf(type, name, visibleLinks === true));
  const field = names.find((_name, at) => !columns[at]);
  if (field) return `GraphQL is not proved to give the same rows for the field ${field}.`;
  const sent = terms.flatMap((term) => sentAs(term).map((each) => ({ ...each, rule: term.rule })));
  const args = sent.map(({ rule, key, values }) => argumentOf(key, argumentType(type, rule, key), values));
  const keys = sent.map(({ key }) => key);
  const key = keys.find((each, at) => !args[at] || keys.indexOf(each) < at);
  if (key) return `GraphQL is not proved to give the same rows for the filter ${key} with these values.`;
  return { list, args: args as Argument[], columns: columns as Column[] };
}

function declared({ model, label }: TypeModel): CatalogType {
  return model.catalog.types[label] as CatalogType;
}

function columnOf(type: TypeModel, name: string, mayOmit: boolean): Column | undefined {
  const { fields } = declared(type);
  const field: CatalogField | undefined = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (!field || type.fields.get(name)?.restOnly) return undefined;
  const { kind, graphql = '', choices, nullable } = field;
  if (name === 'object_type' || name === 'url') return { name, select: '', is: 'own' };
  if (name === 'custom_fields') return { name, select: 'custom_fields: _custom_field_data', is: 'custom' };
  // Nothing tells that GraphQL has left a hidden row out of a list.
  if (graphql === 'object' || (kind === 'list' && graphql && mayOmit)) {
    const target = type.model.type(field.target ?? '');
    if (target?.fields.get('id')?.kind !== 'text') return undefined;
    return { name, select: `${name} { id }`, is: 'nested', target, mayOmit };
  }
  if (kind === 'datetime' && graphql === 'DateTime') return { name, select: name, is: 'time' };
  // GraphQL sends null for a blank choice, so it cannot stand for text that can be blank or null.
  if (kind !== 'list' && choices !== undefined && graphql)
    return kind === 'text' && nullable ? undefined : { name, select: name, is: 'choice' };
  return PLAIN[kind]?.includes(graphql) ? { name, select: name, is: 'plain' } : undefined;
}

function argumentType(type: TypeModel, { kind }: FilterRule, key: string): string | undefined {
  const { filters } = declared(type);
  const { base, lookup } = splitKey(key);
  if (key.startsWith('cr_')) return '[String]';
  // The catalog lacks the types of these. A wrong one is an error, and the read then goes by REST.
  if (key.startsWith('cf_')) {
    const scalar = kind === 'boolean' ? 'Boolean' : kind === 'integer' ? 'Int' : 'String';
    return lookup || kind === 'choice' ? `[${scalar}]` : scalar;
  }
  if (!type.filters.has(key) && key !== 'id') return undefined;
  const ofBase = filters[base]?.graphql;
  return filters[key]?.graphql ?? (ofBase && isUnsetTest(lookup) ? 'Boolean' : ofBase);
}

function argumentOf(name: string, type: string | undefined, values: readonly string[]): Argument | undefined {
  const isList = type?.startsWith('[');
  if (!type || (values.length > 1 && !isList)) return undefined;
  const typed = values.map((text) => scalarOf(type.replace(/\W/g, ''), text));
  return typed.includes(undefined) ? undefined : { name, type, value: isList ? typed : typed[0] };
}

function scalarOf(scalar: string, text: string): unknown {
  if (scalar === 'String') return text;
  if (scalar === 'Boolean') return text === 'true' || text === 'false' ? text === 'true' : undefined;
  const number = Number(text);
  // GraphQL drops a condition whose value is zero.
  return number !== 0 && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}
