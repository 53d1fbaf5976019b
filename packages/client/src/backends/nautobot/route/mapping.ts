import { type CatalogField, type CatalogType, isUnsetTest, splitKey, type TypeModel } from '@netbox-ts/catalog';
import type { Query, Term } from '../../../query/query.js';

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
export function mappingOf({ type, terms, fields }: Query): Mapping | string {
  const { graphql: list } = declared(type);
  if (!list) return `GraphQL has no list of ${type.label}.`;
  if (!fields) return 'The read does not name its fields.';
  const names = [...new Set(['id', ...fields])];
  const columns = names.map((name) => columnOf(type, name));
  const field = names.find((_name, at) => !columns[at]);
  if (field) return `GraphQL is not proved to give the same rows for the field ${field}.`;
  const sent = terms.filter(({ values }) => values.length > 0);
  const args = sent.map((term) => argumentOf(type, term));
  const keys = sent.map(({ rule }) => rule.key);
  const key = keys.find((each, at) => !args[at] || keys.indexOf(each) < at);
  if (key) return `GraphQL is not proved to give the same rows for the filter ${key} with these values.`;
  return { list, args: args as Argument[], columns: columns as Column[] };
}

function declared({ model, label }: TypeModel): CatalogType {
  return model.catalog.types[label] as CatalogType;
}

function columnOf(type: TypeModel, name: string): Column | undefined {
  const { fields } = declared(type);
  const field: CatalogField | undefined = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (!field || type.fields.get(name)?.restOnly) return undefined;
  const { kind, graphql = '', target, choices } = field;
  if (name === 'object_type' || name === 'url') return { name, select: '', is: 'own' };
  if (name === 'custom_fields') return { name, select: 'custom_fields: _custom_field_data', is: 'custom' };
  if (graphql === 'object') {
    const hasUuids = type.model.type(target ?? '')?.fields.get('id')?.kind === 'text';
    return hasUuids ? { name, select: `${name} { id }`, is: 'nested' } : undefined;
  }
  if (kind === 'datetime' && graphql === 'DateTime') return { name, select: name, is: 'time' };
  if (kind !== 'list' && choices !== undefined && graphql) return { name, select: name, is: 'choice' };
  return PLAIN[kind]?.includes(graphql) ? { name, select: name, is: 'plain' } : undefined;
}

function argumentOf(type: TypeModel, { rule: { key, sendAs }, values }: Term): Argument | undefined {
  const { filters } = declared(type);
  const { base, lookup } = splitKey(key);
  if (sendAs || !(type.filters.has(key) || key === 'id')) return undefined;
  const ofBase = filters[base]?.graphql;
  const graphql = filters[key]?.graphql ?? (ofBase && isUnsetTest(lookup) ? 'Boolean' : ofBase);
  if (!graphql || (values.length > 1 && !graphql.startsWith('['))) return undefined;
  const scalar = graphql.replace(/\W/g, '');
  const typed = values.map((text) =>
    scalar === 'String' ? text : scalar === 'Boolean' ? text === 'true' : Number(text),
  );
  // GraphQL drops a condition whose value is zero.
  const isKept = (value: unknown): boolean =>
    typeof value !== 'number' || (value !== 0 && Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  if (!typed.every(isKept)) return undefined;
  return { name: key, type: graphql, value: graphql.startsWith('[') ? typed : typed[0] };
}
