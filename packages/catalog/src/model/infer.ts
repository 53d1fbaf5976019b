import type { Catalog, CatalogFilter, CatalogType } from '../catalog.js';
import type { FilterRule } from '../model.js';
import { lookupsOf } from './lookups.js';
import { identifyingFilter, targetOf } from './targets.js';

type Meaning = Pick<FilterRule, 'kind'> & Partial<FilterRule>;

/** What the OpenAPI document's markers tell of one filter. Quirks correct the rest. */
export function inferRule(catalog: Catalog, label: string, base: string, filter: CatalogFilter): FilterRule {
  return {
    key: base,
    base,
    lookup: '',
    list: filter.many ? 'any' : 'one',
    takesNull: false,
    ...(filter.label && { label: filter.label }),
    ...meaningOf(catalog, label, base, filter),
  };
}

function meaningOf(catalog: Catalog, label: string, base: string, filter: CatalogFilter): Meaning {
  const { type, many } = filter;
  const { fields, filters } = catalog.types[label] as CatalogType;
  if (type === 'boolean' || type === 'date' || type === 'datetime' || type === 'uuid') return { kind: type };
  const lookups = lookupsOf(catalog, filter);
  if (filter.choices !== undefined) {
    const choices = catalog.lists[filter.choices] ?? catalog.lists[fields[base]?.choices ?? -1];
    return { kind: 'choice', takesNull: lookups.includes('empty') && !filter.typedEmpty, ...(choices && { choices }) };
  }

  const name = base.replace(/_id$/, '');
  // Free text has a lookup for substrings, and a plain number has bounds.
  if (lookups.includes('ic') && !isContentType(catalog, label, name)) return { kind: 'text' };
  if (isContentType(catalog, label, name))
    return { kind: type === 'string' && name === base ? 'contentType' : 'contentTypeId' };
  const target = lookups.includes('gt') ? undefined : targetOf(catalog, label, name);
  if (target) {
    // Hand-written filters lack `__n`, and NetBox looks up none of their values.
    const isValidated = lookups.includes('n') || type === 'integer';
    const isId = name !== base || type !== 'string';
    const by = isId ? 'id' : identifyingFilter(catalog, target);
    return {
      kind: isId ? 'id' : 'reference',
      takesNull: lookups.includes('n') && many === true,
      ...(by && { target: { type: target, by }, unverified: !isValidated }),
    };
  }
  if (type === 'string') {
    if (lookups.join() !== 'n') return { kind: 'text' };
    return { kind: name === base ? 'reference' : 'id', takesNull: many === true };
  }
  if (type === 'integer' && many && !lookups.includes('gt')) return { kind: 'id', takesNull: lookups.includes('n') };
  const isDecimal = type === 'number' && base !== 'id' && (many || fields[base]?.kind === 'number');
  const typeKeys = name === base ? [] : [`${name}_type`, `${name}_type_id`].filter((key) => key in filters);
  if (typeKeys.length === 0 || !isContentType(catalog, label, `${name}_type`))
    return { kind: isDecimal ? 'decimal' : 'integer' };
  const reason = 'Objects of different types share ids, so this alone matches unrelated rows.';
  return { kind: 'integer', needs: { keys: typeKeys, reason, fix: `Give ${typeKeys[0]} too.` } };
}

function isContentType(catalog: Catalog, label: string, name: string): boolean {
  if (!/(^|_)object_types?$|_type$/.test(name)) return false;
  if (/(^|_)object_types?$|^content_type$/.test(name)) return true;
  // A generic relation is a pair of fields, such as `scope_type` and `scope_id`.
  const { fields, filters } = catalog.types[label] as CatalogType;
  const id = name.replace(/_type$/, '_id');
  return (id in fields && fields[name]?.kind === 'text') || (id in filters && !targetOf(catalog, label, name));
}
