import type { Catalog, CatalogFilter, CatalogType } from '../catalog.js';
import { lookupsOf } from '../model/lookups.js';
import type { FilterRule } from '../model.js';

type Meaning = Pick<FilterRule, 'kind'> & Partial<FilterRule>;

/** The fields by which Nautobot's filters name a row, beside its id. The first that a type has is taken. */
const NATURAL_KEYS = ['vid', 'cid', 'username', 'image_file_name', 'version', 'name', 'model', 'key'];

/**
 * What the document's markers tell of one filter. Nautobot gives lookups only to a filter that goes straight to a
 * column, so any other is taken to repeat rows until the quirks say otherwise. That holds for apps too.
 */
export function inferRule(catalog: Catalog, label: string, base: string, filter: CatalogFilter): FilterRule {
  const { fields } = catalog.types[label] as CatalogType;
  const field = fields[base] ?? fields[base.replace(/_id$/, '')];
  const isOwnColumn = field !== undefined && field.kind !== 'list' && filter.lookups !== undefined;
  return {
    key: base,
    base,
    lookup: '',
    list: filter.many ? 'any' : 'one',
    takesNull: false,
    ...(filter.label && { label: filter.label }),
    ...(!isOwnColumn && { repeatsRows: true }),
    ...meaningOf(catalog, label, base, filter),
  };
}

function meaningOf(catalog: Catalog, label: string, base: string, filter: CatalogFilter): Meaning {
  const { type } = filter;
  const lookups = lookupsOf(catalog, filter);
  if (type === 'boolean' || type === 'date' || type === 'datetime') return { kind: type };
  if (type === 'number') return { kind: 'decimal' };
  if (/(^|_)(content|object)_types?$|^(source|destination|termination(_[ab])?)_type$/.test(base) && type === 'string')
    return { kind: 'contentType' };
  if (filter.choices !== undefined) return { kind: 'choice', choices: catalog.lists[filter.choices] ?? [] };
  if (lookups.includes('ic')) return { kind: 'text' };
  if (type !== 'string' && type !== 'uuid') return { kind: 'integer' };

  const target = base === 'id' ? undefined : targetOf(catalog, label, base.replace(/_id$/, ''));
  const takesNull = target !== undefined && lookups.includes('isnull');
  if (type === 'uuid') return { kind: 'uuid', takesNull, ...(target && { target: { type: target, by: 'id' } }) };
  if (!lookups.includes('n')) return { kind: 'text' };
  const by = NATURAL_KEYS.find((name) => catalog.types[target ?? '']?.fields[name]) ?? 'id';
  return { kind: 'reference', takesNull, ...(target && { target: { type: target, by } }) };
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
  return holder ?? (alike.size === 1 ? [...alike][0] : undefined);
}

/** Nautobot ignores a sort by anything but a column, and repeats rows under a sort by a list. */
export function isSortable({ fields, filters }: CatalogType, name: string): boolean {
  const { kind } = fields[name] ?? {};
  return kind !== 'list' && kind !== 'json' && (name === 'id' || filters[name]?.lookups !== undefined);
}
