import { type FilterRule, isNegated, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import type { Ids } from '../sweep/finding.js';
import { type Meaning, meaningOf } from './meanings.js';
import type { Row, World } from './world.js';

/** A place on a path: a row of a type, or a plain value. */
type Found = { type: TypeModel; row: Row } | { value: unknown };

/** The rows that tie a row of any type to something else, and their field for that. */
const ASSOCIATIONS: Record<string, [label: string, field: string]> = {
  contacts: ['extras.contactassociation', 'contact'],
  teams: ['extras.contactassociation', 'team'],
  dynamic_groups: ['extras.staticgroupassociation', 'dynamic_group'],
};

/** Says from the rows themselves which of them a filter should keep. */
export class Oracle {
  private constructor(
    /** By row: what the filter looks at, and what is worth trying. */
    readonly stored: ReadonlyMap<unknown, unknown[]>,
    readonly samples: ReadonlyMap<unknown, unknown[]>,
    private readonly test: Meaning['test'],
  ) {}

  /** Nothing where the rows do not show what the filter looks at. */
  static async of(world: World, type: TypeModel, rule: FilterRule): Promise<Oracle | undefined> {
    const field = world.customFields.find(({ name }) => `cf_${name}` === rule.base);
    const isLoose = field?.filterLogic === 'loose' && /^(text|url|markdown)$/.test(field.type);
    const { paths, samples, test } = meaningOf(type, rule, isLoose);
    const rows = await world.rows(type.label);
    const valuesAt = async (some: string[]): Promise<Map<unknown, unknown[]> | undefined> => {
      const values = new Map<unknown, unknown[]>();
      for (const row of rows) {
        const found = await Promise.all(some.map((path) => follow(world, { type, row }, path)));
        if (some.length === 0 || found.includes(undefined)) return undefined;
        const all = (found as Found[][]).flat().flatMap((each) => spelt(each, rule));
        values.set(row.id, some[0]?.endsWith('?') ? [all.length > 0] : all);
      }
      return values;
    };
    const stored = await valuesAt(paths);
    return stored && new Oracle(stored, (samples && (await valuesAt([samples]))) || stored, test);
  }

  kept(rule: FilterRule, given: readonly unknown[]): Ids {
    const negated = isNegated(rule.lookup);
    const lookup = negated ? rule.lookup.slice(1) : rule.lookup;
    const { test } = this;
    const meets = (stored: unknown[], value: unknown): boolean => {
      const isUnset = stored.every((each) => each === '');
      if (lookup === 'isnull') return (rule.base.startsWith('cf_') ? isUnset : stored.length === 0) === value;
      if (value === 'null') return isUnset;
      return stored.some((each) =>
        lookup === '' && test ? test(String(each), String(value)) : compares(lookup, ...comparable(rule, each, value)),
      );
    };
    const isKept = (stored: unknown[]): boolean =>
      given[rule.list === 'all' ? 'every' : 'some']((value) => meets(stored, value)) !== negated;
    return new Set([...this.stored].flatMap(([id, stored]) => (isKept(stored) ? [id] : [])));
  }
}

async function follow(world: World, start: Found, path: string): Promise<Found[] | undefined> {
  let places = [start];
  for (const name of path.split('.').filter((step) => step !== '?')) {
    const next = await Promise.all(places.map((place) => step(world, place, name)));
    if (next.includes(undefined)) return undefined;
    places = (next as Found[][]).flat();
  }
  return places;
}

async function step(world: World, place: Found, name: string): Promise<Found[] | undefined> {
  if ('value' in place) return plain((place.value as Row)[name]);
  const { type, row } = place;
  const idsIn = (value: unknown): unknown[] => [value ?? []].flat().map((each) => (each as Row).id ?? each);
  const rowsOf = async (label: string, keeps: (row: Row) => boolean): Promise<Found[]> =>
    (await world.rows(label)).filter(keeps).map((each) => ({ type: world.model.type(label) as TypeModel, row: each }));
  const onward = async (places: Found[] | undefined, next: string): Promise<Found[]> =>
    (await Promise.all((places ?? []).map((each) => step(world, each, next)))).flatMap((each) => each ?? []);

  if (name === '^') return [place, ...(await onward(await step(world, place, 'parent'), '^'))];
  const relation = relationsOf(type).get(name);
  const link = relation && !relation.typeField ? relation.links[0] : undefined;
  if (link && relation?.direction === 'forward')
    return rowsOf(link.target, ({ id }) => idsIn(row[link.field]).includes(id));
  if (link) return rowsOf(link.holder, (far) => idsIn(far[link.field]).includes(row.id));
  const [label, field] = ASSOCIATIONS[name] ?? [];
  if (label && field) return onward(await rowsOf(label, (far) => far.associated_object_id === row.id), field);
  return name in row ? plain(row[name]) : undefined;
}

function plain(value: unknown): Found[] {
  return [value ?? []].flat().map((each) => ({ value: each }));
}

/** A related row answers to its id, and to its name where the filter takes names. */
function spelt(found: Found, { kind, target }: FilterRule): unknown[] {
  if ('value' in found) return [(found.value as Row).value ?? (found.value as Row).id ?? found.value];
  const name = kind === 'reference' && target?.by !== 'id' ? found.row[target?.by ?? ''] : undefined;
  const names = name === null || name === undefined || name === '' ? [] : [String(name)];
  // A number is no id to a filter that takes names.
  return names.length > 0 && typeof found.row.id === 'number' ? names : [...names, found.row.id];
}

function comparable({ kind, lookup }: FilterRule, ...pair: [unknown, unknown]): [string | number, string | number] {
  const key = (value: unknown): string | number => {
    if (kind === 'datetime') return String(value).replace(/(:\d\d)Z$/, '$1.000000Z');
    if (kind === 'integer' || kind === 'decimal') return Number(value);
    return /^n?i/.test(lookup) ? String(value).toLowerCase() : String(value);
  };
  return [key(pair[0]), key(pair[1])];
}

function compares(lookup: string, stored: string | number, given: string | number): boolean {
  const [text, part] = [String(stored), String(given)];
  switch (lookup) {
    case 'ic':
      return text.includes(part);
    case 'isw':
      return text.startsWith(part);
    case 'iew':
      return text.endsWith(part);
    case 're':
    case 'ire':
      return new RegExp(part).test(text);
    case 'gt':
      return stored > given;
    case 'gte':
      return stored >= given;
    case 'lt':
      return stored < given;
    case 'lte':
      return stored <= given;
    default:
      return stored === given;
  }
}
