import type { CatalogType } from '../catalog.js';
import type { FilterRule, FilterSet, Model, Refusal } from '../model.js';
import { applyQuirks, expectedKeys } from '../quirks/apply.js';
import type { Quirk } from '../quirks/quirk.js';
import { lookupsOf, splitKey, withLookup } from './lookups.js';

/** Every declared key of a type, accepted or refused. */
export function typeFilters({ catalog, dialect }: Model, label: string, quirks: readonly Quirk[]): FilterSet {
  const { filters: declared, fields } = catalog.types[label] as CatalogType;
  const set = { filters: new Map<string, FilterRule>(), refused: new Map<string, Refusal>() };
  for (const [key, filter] of Object.entries(declared)) {
    // A filter with lookups is none itself, whatever its name.
    const { base, lookup } = filter.lookups === undefined ? splitKey(key) : { base: key, lookup: '' };
    const field = fields[base] ?? fields[base.replace(/_id$/, '')];
    const traits = {
      typedEmpty: filter.typedEmpty === true,
      hasField: base in fields,
      nullable: field?.nullable === true,
      fieldChoices: catalog.lists[(field ?? fields[`${base}s`])?.choices ?? -1],
    };
    const inferred = dialect.inferRule(catalog, label, base, filter);
    const rule = lookup ? withLookup(inferred, lookup) : inferred;
    applyQuirks(set, rule, lookupsOf(catalog, filter), traits, quirks);
  }
  for (const [key, refusal] of expectedKeys(quirks)) {
    if (!set.filters.has(key) && !set.refused.has(key)) set.refused.set(key, refusal);
  }
  return set;
}
