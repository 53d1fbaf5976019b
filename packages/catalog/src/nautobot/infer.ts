import type { Catalog, CatalogField, CatalogFilter, CatalogType } from '../catalog.js';
import { lookupsOf } from '../model/lookups.js';
import type { FilterRule } from '../model.js';

type Meaning = Pick<FilterRule, 'kind'> & Partial<FilterRule>;

/** The fields by which Nautobot's filters name a row, beside its id. The first that a type has is taken. */
const NATURAL_KEYS = ['vid', 'cid', 'username', 'image_file_name', 'version', 'name', 'model', 'key', 'prefix'];
const CONTENT_TYPE = /(^|_)content_types?$|(^|_)object_type$|^(source|destination|termination(_[ab])?)_type$/;

/** What the document's markers tell of one filter. Nautobot gives lookups only to one that was not written by hand. */
export function inferRule(catalog: Catalog, label: string, base: string, filter: CatalogFilter): FilterRule {
  return {
    key: base,
    base,
    lookup: '',
    list: filter.many ? 'any' : 'one',
    takesNull: false,
    ...(filter.label && { label: filter.label }),
    ...(mayRepeatRows(catalog.types[label] as CatalogType, base, filter) && { repeatsRows: true }),
    ...meaningOf(catalog, label, base, filter),
  };
}

/**
 * A generated filter that takes a list asks for distinct rows, and so do Nautobot's own searches and tests. Any other
 * that is not on a column, such as an app's, is taken to repeat rows until the quirks say otherwise.
 */
function mayRepeatRows({ endpoint, fields }: CatalogType, base: string, filter: CatalogFilter): boolean {
  const kind = fields[base]?.kind;
  const isColumn = kind !== undefined && kind !== 'list';
  if (filter.lookups !== undefined) return !filter.many && !isColumn;
  if (isColumn && kind !== 'object') return false;
  return endpoint.startsWith('plugins/') || !(base === 'q' || base.startsWith('has_'));
}

function meaningOf(catalog: Catalog, label: string, base: string, filter: CatalogFilter): Meaning {
  const { type } = filter;
  const lookups = lookupsOf(catalog, filter);
  const { fields } = catalog.types[label] as CatalogType;
  const field = fields[base] ?? fields[base.replace(/_id$/, '')];
  const takesNull = lookups.includes('isnull') || lookups.includes('re');
  if (type === 'boolean') return { kind: type };
  if (type === 'date' || type === 'datetime') return { kind: type, takesNull };
  if (type === 'number') return { kind: 'decimal', takesNull };
  if (CONTENT_TYPE.test(base)) return { kind: 'contentType' };
  // The document leaves out the longer lists of choices, which the field has.
  const choices = filter.choices ?? (lookups.includes('ic') && field?.kind !== 'list' ? field?.choices : undefined);
  if (choices !== undefined)
    return { kind: 'choice', choices: catalog.lists[choices] ?? [], takesNull, nullAsWord: true };
  if (lookups.includes('ic')) return { kind: 'text', takesNull };
  if (type !== 'string' && type !== 'uuid') return { kind: 'integer', takesNull };

  const target = base === 'id' ? undefined : targetOf(catalog, label, base.replace(/^\w+__|_id$/g, ''));
  if (type === 'uuid') return { kind: 'uuid', takesNull, ...(target && { target: { type: target, by: 'id' } }) };
  if (!lookups.includes('n')) return { kind: 'text' };
  const by = NATURAL_KEYS.find((name) => catalog.types[target ?? '']?.fields[name]?.kind.match(/text|number/)) ?? 'id';
  const mayBeUnset = takesNull || field?.kind === 'list';
  return { kind: 'reference', takesNull: mayBeUnset, ...(target && { target: { type: target, by } }) };
}

/** The type that a filter of this name points at: that of the field, of the way back, or of its like on other types. */
function targetOf({ types }: Catalog, label: string, name: string): string | undefined {
  const own = types[label]?.fields[name]?.target;
  if (own) return own;
  const all = Object.entries(types);
  const [holder] =
    all.find(([, { fields }]) =>
      Object.values(fields).some((each) => each.target === label && each.reverse === name),
    ) ?? [];
  const alike = new Set(all.flatMap(([, { fields }]) => fields[name]?.target ?? []));
  const named = all.filter(([, { graphql }]) => graphql === name).map(([each]) => each);
  return holder ?? (alike.size === 1 ? [...alike][0] : named[0]);
}

/**
 * Nautobot ignores a sort by anything but a column or a count, and repeats rows under a sort by a list. A field that
 * can be written or filtered by is a column, and so is one that GraphQL has.
 */
export function isSortable({ fields, filters }: CatalogType, name: string): boolean {
  const { kind, readOnly, graphql } = fields[name] as CatalogField;
  if (kind === 'list' || kind === 'json' || (name === 'url' && readOnly)) return false;
  const isRecorded = kind === 'datetime' || /^(user_name|tagged_items|image_(height|width))$/.test(name);
  return (
    !readOnly || name === 'id' || name.endsWith('_count') || name in filters || graphql !== undefined || isRecorded
  );
}
