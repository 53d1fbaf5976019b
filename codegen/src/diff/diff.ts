import type { Model, TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { type CodegenOptions, checkOptions } from '../options.js';
import type { Product } from '../snapshot/product.js';
import { modelOf } from '../snapshot/snapshot.js';
import { loadSnapshot } from '../snapshot/source.js';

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
  /** A filter that is removed is one that the second server would ignore, reject or answer wrongly. */
  filters: Changes;
  fields: Changes;
  choices: ChoiceChange[];
}

/** The result of `diff`. */
export interface SchemaDiff {
  product: Product;
  /** The releases that were compared. */
  from: string;
  to: string;
  /** Whether anything comes or goes. */
  differs: boolean;
  /** By object type, the filters that work on the first NetBox and that the second would silently ignore. Nautobot rejects them. */
  ignoredFilters: Record<string, string[]>;
  types: Changes;
  /** By object type; those without changes are left out. */
  changes: Record<string, TypeChanges>;
  /** What could not be seen. */
  warnings: string[];
}

/** What comes and goes between two servers of one product. Each is a bundled version, a snapshot folder, an OpenAPI file or a URL. */
export async function diff(from: string, to: string, options: Omit<CodegenOptions, 'url'> = {}): Promise<SchemaDiff> {
  checkOptions(options, [], 'diff');
  const snapshots = [await loadSnapshot(from, options), await loadSnapshot(to, options)];
  const [before, after] = snapshots.map(modelOf) as [Model, Model];
  const product = before.dialect.name;
  if (after.dialect.name !== product) {
    throw new NetBoxError(
      'invalid_config',
      `The first is ${product} ${before.version}, and the second is ${after.dialect.name} ${after.version}. Their models differ throughout, and a name that both have can mean two things, so compare two of one product.`,
    );
  }
  // A side that cannot know its custom fields would seem to have lost them all.
  const withCustom = snapshots.every(({ facts }) => facts.customFields !== undefined);
  const ignoredFilters: SchemaDiff['ignoredFilters'] = {};
  const changes: SchemaDiff['changes'] = {};
  for (const label of before.labels.filter((label) => after.labels.includes(label))) {
    const found = compareOutlines(outlineOf(before, label, withCustom), outlineOf(after, label, withCustom));
    if ([found.filters, found.fields, ...found.choices].some(hasAny)) changes[label] = found;
    const ignored = found.filters.removed.filter((key) => !declares(after, label, key));
    if (ignored.length > 0 && after.dialect.ignoresUnknown) ignoredFilters[label] = ignored;
  }
  const types = between(before.labels, after.labels);
  const differs = hasAny(types) || Object.keys(changes).length > 0;
  const warnings = [...new Set(snapshots.flatMap((snapshot) => snapshot.warnings))];
  return { product, from: before.version, to: after.version, differs, ignoredFilters, types, changes, warnings };
}

/** The field of a row that holds each kind of definition, where that is not `custom_fields`. */
const HOLDERS: Readonly<Record<string, string>> = { computed: 'computed_fields', relationship: 'relationships' };

interface Outline {
  filters: string[];
  fields: Map<string, readonly (string | number)[] | undefined>;
}

function outlineOf(model: Model, label: string, withCustom: boolean): Outline {
  const type = model.type(label) as TypeModel;
  const custom = withCustom ? (type.customFields ?? []) : [];
  // The client can answer for the others too, but the server has no filter for them.
  const filterable = custom.filter((field) => field.filterLogic !== 'disabled' && field.type !== 'json');
  const rules = filterable.flatMap((field) => [...model.dialect.customFilters(field, model.version).filters.values()]);
  return {
    filters: [...type.filters.keys(), ...new Set(rules.map(({ base }) => base))],
    fields: new Map([
      ...[...type.fields].map(([name, { choices }]) => [name, choices] as const),
      ...custom.map(({ name, type, choices }) => [`${HOLDERS[type] ?? 'custom_fields'}.${name}`, choices] as const),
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
