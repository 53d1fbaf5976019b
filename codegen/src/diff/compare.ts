import type { Model, TypeModel } from '@netbox-ts/catalog';

/** The names that only the second schema has, and those that only the first has. */
export interface Changes<T = string> {
  added: T[];
  removed: T[];
}

/** The choices of one field that come and go. */
export interface ChoiceChange extends Changes<string | number> {
  field: string;
}

/** What changes in an object type that both schemas have. */
export interface TypeChanges {
  /** A filter that is removed is one that the second NetBox would ignore or answer wrongly. */
  filters: Changes;
  fields: Changes;
  choices: ChoiceChange[];
}

/** The result of `diff`. */
export interface SchemaDiff {
  /** The NetBox releases that were compared. */
  from: string;
  to: string;
  /** Whether anything comes or goes. */
  differs: boolean;
  /** By object type, the filters that work on the first NetBox and that the second would silently ignore. */
  ignoredFilters: Record<string, string[]>;
  types: Changes;
  /** By object type; those without changes are left out. */
  changes: Record<string, TypeChanges>;
  /** What could not be seen. */
  warnings: string[];
}

interface Outline {
  filters: string[];
  fields: Map<string, readonly (string | number)[] | undefined>;
}

export function compareModels(
  from: Model,
  to: Model,
  options: { customFields: boolean },
): Omit<SchemaDiff, 'warnings'> {
  const ignoredFilters: SchemaDiff['ignoredFilters'] = {};
  const changes: SchemaDiff['changes'] = {};
  for (const label of from.labels.filter((label) => to.labels.includes(label))) {
    const [before, after] = [from.type(label), to.type(label)] as [TypeModel, TypeModel];
    const found = compareOutlines(outlineOf(before, options), outlineOf(after, options));
    if (hasAny(found.filters) || hasAny(found.fields) || found.choices.length > 0) changes[label] = found;
    const ignored = found.filters.removed.filter((key) => !declares(to, label, key));
    if (ignored.length > 0) ignoredFilters[label] = ignored;
  }
  const types = between(from.labels, to.labels);
  const differs = hasAny(types) || Object.keys(changes).length > 0;
  return { from: from.version, to: to.version, differs, ignoredFilters, types, changes };
}

function outlineOf(type: TypeModel, options: { customFields: boolean }): Outline {
  const custom = options.customFields ? (type.customFields ?? []) : [];
  const filterable = custom.filter((field) => field.filterLogic !== 'disabled' && field.type !== 'json');
  return {
    filters: [...type.filters.keys(), ...filterable.map(({ name }) => `cf_${name}`)],
    fields: new Map([
      ...[...type.fields].map(([name, { choices }]) => [name, choices] as const),
      ...custom.map(({ name, choices }) => [`custom_fields.${name}`, choices] as const),
    ]),
  };
}

function compareOutlines(before: Outline, after: Outline): TypeChanges {
  const choices = [...before.fields].flatMap(([field, old]) => {
    const current = after.fields.get(field);
    return old && current ? { field, ...between(old, current) } : [];
  });
  return {
    filters: between(before.filters, after.filters),
    fields: between([...before.fields.keys()], [...after.fields.keys()]),
    choices: choices.filter(hasAny),
  };
}

/** NetBox ignores the keys that it does not declare; a declared one that we refuse goes wrong in some other way. */
function declares({ catalog }: Model, label: string, key: string): boolean {
  return Object.entries(catalog.types[label]?.filters ?? {}).some(
    ([base, { lookups }]) =>
      base === key || catalog.lists[lookups ?? -1]?.some((lookup) => `${base}__${lookup}` === key),
  );
}

function between<T>(before: readonly T[], after: readonly T[]): Changes<T> {
  const without = (list: readonly T[], other: Set<T>): T[] => list.filter((item) => !other.has(item)).sort();
  return { added: without(after, new Set(before)), removed: without(before, new Set(after)) };
}

function hasAny({ added, removed }: Changes<unknown>): boolean {
  return added.length + removed.length > 0;
}
