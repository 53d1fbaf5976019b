import type { Catalog, CatalogFilter } from '../catalog.js';
import type { FilterKind, FilterRule } from '../model.js';

export function splitKey(key: string): { base: string; lookup: string } {
  const at = key.lastIndexOf('__');
  return at > 0 ? { base: key.slice(0, at), lookup: key.slice(at + 2) } : { base: key, lookup: '' };
}

export function lookupsOf(catalog: Catalog, filter: CatalogFilter | undefined): string[] {
  return (catalog.lists[filter?.lookups ?? -1] ?? []) as string[];
}

export function isNegated(lookup: string): boolean {
  return /^n(ic|ie|isw|iew|i?re)?$/.test(lookup);
}

/** A key without its negation: `name__ic` for `name__nic`, and `name` for `name__n`. */
export function positiveKey({ base, lookup }: Pick<FilterRule, 'base' | 'lookup'>): string {
  const positive = isNegated(lookup) ? lookup.slice(1) : lookup;
  return positive ? `${base}__${positive}` : base;
}

export function isBound(lookup: string): boolean {
  return /^([gl]te?|before|after)$/.test(lookup);
}

/** The value is true for the rows where the field is unset. */
export function isUnsetTest(lookup: string): boolean {
  return lookup === 'empty' || lookup === 'isnull';
}

export function isPattern(lookup: string): boolean {
  return /^n?i?re(gex)?$/.test(lookup);
}

/** The value is a piece of text or a pattern, not a whole value. */
export function isSubstring(lookup: string): boolean {
  return /^n?i(c|sw|ew)$/.test(lookup) || isPattern(lookup);
}

/** The rule of `base__lookup`, from the rule of its base. */
export function withLookup(rule: FilterRule, lookup: string): FilterRule {
  const key = `${rule.base}__${lookup}`;
  if (isUnsetTest(lookup)) return { key, base: rule.base, lookup, kind: 'boolean', list: 'one', takesNull: false };
  const { label: _, ...inherited } = rule;
  const isEquality = lookup === 'n' || lookup === 'any';
  return {
    ...inherited,
    key,
    lookup,
    kind: isSubstring(lookup) ? partKind(rule.kind, lookup) : rule.kind,
    // NetBox joins repeated bounds with OR, so only the loosest would count.
    list: rule.list === 'one' || isBound(lookup) ? 'one' : isNegated(lookup) ? 'none' : 'any',
    takesNull: rule.takesNull && isEquality,
    unverified: rule.unverified === true && isEquality,
  };
}

function partKind(kind: FilterKind, lookup: string): FilterKind {
  // NetBox takes only whole choices, whatever the lookup.
  if (kind === 'choice' || kind === 'contentType') return kind;
  return (kind === 'mac' || kind === 'wwn') && !isPattern(lookup) ? 'macPart' : 'text';
}
