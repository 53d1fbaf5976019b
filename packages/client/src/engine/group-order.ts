import { isAddress } from '@netbox-ts/catalog/values';
import { nearestAdvice } from '../base/nearest.js';
import type { Issue } from '../base/netbox-error.js';
import type { Id } from '../base/records.js';
import { show } from '../base/show.js';
import { unitPathOf } from '../query/paths/amounts.js';
import { FIGURE_OPTIONS, type Path, type Scale } from '../query/paths/path.js';
import { ranksOf, withUnit } from '../query/paths/ranks.js';
import { scaleOf } from '../query/paths/scale.js';
import { bare, type Grouping, queryOf, sortField, withIds } from '../query/query.js';
import { namingField } from '../query/relations.js';
import type { Executor } from './backend.js';
import type { Group } from './groups.js';

type KeyNames = ReadonlyMap<Path, { readonly byId: ReadonlyMap<unknown, unknown>; readonly scale: Scale }>;

const FIGURES = FIGURE_OPTIONS.filter((option) => option !== 'list');

/** What is wrong with a sort of groups, going by the options as the caller gave them. */
export function groupOrderIssues(terms: readonly unknown[], options: Readonly<Record<string, unknown>>): Issue[] {
  const listed = (option: string): string[] => (Array.isArray(options[option]) ? options[option].map(String) : []);
  const figures = FIGURES.flatMap((option) => listed(option).map((name) => `${option}.${name}`));
  const names = [
    'count',
    ...listed('by'),
    ...figures,
    ...Object.keys(options.counts ?? {}).map((name) => `counts.${name}`),
  ];
  const isKnown = (name: string): boolean => names.includes(name) || listed('by').includes(name.replace(/^key\./, ''));
  return terms
    .filter((term) => typeof term !== 'string' || !isKnown(sortField(term)))
    .map((term) => ({
      key: 'ordering',
      reason: `${show(term)} is not a key or a figure of these groups.`,
      fix: nearestAdvice(sortField(String(term)), names, '', `Use one of ${names.join(', ')}, with - for descending.`),
    }));
}

/**
 * The groups in the order of `terms`, and then by their keys, so that the order does not depend on the route. `tiedWith`
 * counts the groups after one that `terms` cannot tell from it.
 */
export function sortedGroups(
  groups: readonly Group[],
  terms: readonly string[],
  grouping: Grouping,
  names: KeyNames,
): { sorted: Group[]; tiedWith(at: number): number } {
  const columnOf = (term: string): number[] => {
    const [values, scale] = valuesAt(groups, sortField(term), grouping, names);
    // "The largest sum" must not begin with the groups that have none.
    const staysLast = (at: number): boolean => values[at] === null && !keyAt(sortField(term), grouping);
    return ranksOf(values, scale).map((rank, at) => (term.startsWith('-') && !staysLast(at) ? -rank : rank));
  };
  const asked = terms.map(columnOf);
  const columns = [...asked, ...grouping.by.map(({ name }) => columnOf(`key.${name}`))];
  const compare = (by: readonly number[][], a: number, b: number): number =>
    by.reduce((order, ranks) => order || (ranks[a] as number) - (ranks[b] as number), 0);
  const places = groups.map((_, at) => at).sort((a, b) => compare(columns, a, b));
  return {
    sorted: places.map((at) => groups[at] as Group),
    tiedWith: (at) => places.slice(at + 1).filter((other) => compare(asked, places[at] as number, other) === 0).length,
  };
}

/** Keys sort as rows do: a related row by its name, and a length with its unit. */
function keysAt(groups: readonly Group[], path: Path, names: KeyNames): [unknown[], Scale] {
  const [named, unit = ''] = [names.get(path), unitPathOf(path)];
  const valueIn = ({ key }: Group): unknown => {
    if (named) return named.byId.get(key[path.name]) ?? null;
    return unit in key ? withUnit(key[path.name], key[unit]) : key[path.name];
  };
  return [groups.map(valueIn), named?.scale ?? scaleOf(path)];
}

/** Reads the names of the related rows that are keys, where `terms` sort by those. */
export async function namesToSortBy(
  executor: Executor,
  groups: readonly Group[],
  terms: readonly string[],
  grouping: Grouping,
): Promise<KeyNames> {
  const found = terms.map(async (term) => {
    const path = keyAt(sortField(term), grouping);
    const far = path?.target && !path.ending && path.owner.model.type(path.target);
    if (!path || !far) return [];
    const field = namingField(far);
    const ids = new Set(groups.flatMap(({ key }) => (key[path.name] as Id | null) ?? []));
    const rows = await executor.all(bare(withIds(queryOf(far), ids), ['id', field]));
    const byId = new Map(rows.map((row) => [row.id, row[field]]));
    return [[path, { byId, scale: isAddress(far, field) ? 'address' : 'text' }] as const];
  });
  return new Map((await Promise.all(found)).flat());
}

function keyAt(name: string, { by }: Grouping): Path | undefined {
  return by.find((path) => name === path.name || name === `key.${path.name}`);
}

function valuesAt(groups: readonly Group[], name: string, grouping: Grouping, names: KeyNames): [unknown[], Scale] {
  if (name === 'count') return [groups.map(({ count }) => count), 'number'];
  const key = keyAt(name, grouping);
  if (key) return keysAt(groups, key, names);
  const option = name.slice(0, name.indexOf('.')) as (typeof FIGURES)[number] | 'counts';
  const figure = name.slice(option.length + 1);
  const path = option === 'min' || option === 'max' ? grouping[option].find((each) => each.name === figure) : undefined;
  return [groups.map((group) => group[option]?.[figure]), path ? scaleOf(path) : 'number'];
}
