import type { Refusal, TypeModel } from '@netbox-ts/catalog';
import { isPlainObject } from '../../base/records.js';
import { show } from '../../base/show.js';
import { checkQuery, type QueryOptions } from '../check.js';
import { checkNested } from '../filters/check.js';
import { changed, type Grouping, type Query } from '../query.js';
import { below, type Scope } from '../scope.js';
import { unitPathOf } from './amounts.js';
import { accepted, severalTypes } from './fields.js';
import { GROUP_OPTIONS, GROUP_PATHS, type Path, type Scale } from './path.js';
import { readingOf, selectionOf } from './reading.js';
import { Resolver } from './resolve.js';
import { scaleOf } from './scale.js';

const MOST_GROUP_PATHS = 50;

/** What the figures can be taken of. */
const NUMBERS = { scales: ['number'], what: 'number' } as const;
const AMOUNTS = { scales: ['number', 'date', 'instant'], what: 'number or date or datetime' } as const;
const FITTING: Readonly<Record<string, { scales: readonly Scale[]; what: string }>> = {
  sum: NUMBERS,
  avg: NUMBERS,
  min: AMOUNTS,
  max: AMOUNTS,
};

/** `checkQuery` for a read that may have columns or groups, whose paths then decide its `fields` and `include`. */
export function checkQueryWithPaths(type: TypeModel, options: QueryOptions, scope: Scope): Query {
  if (options.columns !== undefined) {
    // To a front end's user, the columns are its `fields`.
    const columns = checkPaths(type, options.columns, 'fields', scope);
    return changed(checkQuery(type, { ...options, ...selectionOf(type, columns) }, scope), { columns });
  }
  if (GROUP_OPTIONS.every((option) => options[option] === undefined)) return checkQuery(type, options, scope);
  const lists = GROUP_PATHS.map((option) => [option, checkPaths(type, options[option], option, scope)] as const);
  const units = lists.flatMap(([option, paths]) =>
    (option in FITTING ? paths : []).flatMap((amount) => {
      const name = unitPathOf(amount);
      const isApart = !name || (Array.isArray(options.by) && options.by.includes(name));
      return isApart ? [] : checkPaths(type, [name], 'by', scope).map((unit) => ({ amount, unit }));
    }),
  );
  const { fields, include, idsOnly } = readingOf(
    type,
    [...lists.flatMap(([, paths]) => paths), ...units.map(({ unit }) => unit)],
    { scope, path: 'include.', depth: 2 },
  );
  const groups = {
    ...(Object.fromEntries(lists) as Record<(typeof GROUP_PATHS)[number], Path[]>),
    units,
    counts: checkCounts(type, options.counts, scope),
  };
  return changed(checkQuery(type, { ...options, ordering: undefined }, scope), { fields, include, idsOnly, groups });
}

function checkPaths(type: TypeModel, given: unknown, key: string, scope: Scope): Path[] {
  if (given === undefined) return [];
  const isForGroups = key !== 'fields';
  const most = isForGroups ? MOST_GROUP_PATHS : Infinity;
  if (!Array.isArray(given) || given.length > most || !given.every((path) => typeof path === 'string')) {
    const reason = `${show(given)} is not a list of ${isForGroups ? `up to ${most} ` : ''}paths.`;
    scope.add('', { key, reason, fix: "Give one such as ['site.name']." });
    return [];
  }
  const resolver = new Resolver(scope, isForGroups ? 'groups' : 'columns');
  return [...new Set<string>(given)].flatMap((text) => {
    const found = scope.isFull ? undefined : resolver.resolve(type, text);
    const refusal =
      isForGroups && found && !('reason' in found)
        ? (severalTypes(found, scope) ?? whyNoFigure(found, key))
        : undefined;
    return accepted(refusal ?? found, text, key, { scope, path: '' });
  });
}

function whyNoFigure(path: Path, option: string): Refusal | undefined {
  const { name, fields, steps, hops, ending } = path;
  const [field = ''] = fields;
  const isWhole = !ending && steps.length === hops.length + 1;
  const scale = scaleOf(path);
  if (isWhole && scale === 'any' && path.kind !== 'list')
    return { reason: `${field} holds several values.`, fix: 'Name a field that holds one.' };
  const wanted = FITTING[option];
  // Only the rows can tell what users' own JSON holds.
  if (!wanted || wanted.scales.includes(scale) || (scale === 'any' && path.kind === 'json')) return undefined;
  return { reason: `${show(name)} is not a ${wanted.what}.`, fix: 'To count its values, put it in by.' };
}

function checkCounts(type: TypeModel, given: unknown, scope: Scope): Grouping['counts'] {
  if (given === undefined) return [];
  if (!isPlainObject(given) || Object.keys(given).length > MOST_GROUP_PATHS) {
    const reason = `${show(given)} is not an object of up to ${MOST_GROUP_PATHS} named conditions.`;
    scope.add('', { key: 'counts', reason, fix: "Give one such as { active: { status: 'active' } }." });
    return [];
  }
  const position = { scope, path: 'counts.', depth: 1 };
  return Object.entries(given).map(([name, filters]) => ({
    name,
    query: checkNested(type, filters, below(position, name.slice(0, 100))),
  }));
}
