import type { FieldKind, TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../base/records.js';
import { show } from '../../base/show.js';
import { checkQuery, type QueryOptions } from '../check.js';
import { changed, type Query } from '../query.js';
import { farType } from '../relations.js';
import type { Scope } from '../scope.js';
import { namesOf } from './follow.js';
import { GROUP_OPTIONS, type Grouping, type Path } from './path.js';
import { Resolver } from './resolve.js';

const MOST_GROUP_PATHS = 50;

/** What the figures can be taken of. */
const KINDS: Readonly<Record<string, readonly FieldKind[]>> = {
  sum: ['number'],
  min: ['number', 'date', 'datetime'],
  max: ['number', 'date', 'datetime'],
};

/** `checkQuery` for a read that may have columns or groups, whose paths then decide its `fields` and `include`. */
export function checkQueryWithPaths(type: TypeModel, options: QueryOptions, scope: Scope): Query {
  if (options.columns !== undefined) {
    // To a front end's user, the columns are its `fields`.
    const columns = checkPaths(type, options.columns, 'fields', scope);
    return changed(checkQuery(type, { ...options, ...selectionOf(type, columns) }, scope), { columns });
  }
  if (GROUP_OPTIONS.every((option) => options[option] === undefined)) return checkQuery(type, options, scope);
  const lists = GROUP_OPTIONS.map((option) => [option, checkPaths(type, options[option], option, scope)]);
  const groups = Object.fromEntries(lists) as Grouping;
  const selection = selectionOf(type, Object.values(groups).flat());
  return changed(checkQuery(type, { ...options, ...selection }, scope), { groups });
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
  const resolver = new Resolver(scope, isForGroups);
  const wanted = KINDS[key];
  return [...new Set<string>(given)].flatMap((text) => {
    const found = scope.isFull ? undefined : resolver.resolve(type, text);
    if (!found) return [];
    if ('reason' in found)
      scope.add('', { ...found, key, reason: text.includes('.') ? `${show(text)}: ${found.reason}` : found.reason });
    else if (wanted && !wanted.includes(found.kind)) {
      const reason = `${show(text)} is not a ${wanted.join(' or ')}.`;
      scope.add('', { key, reason, fix: 'To count its values, put it in by.' });
    } else return found;
    return [];
  });
}

/** The `fields` and `include` that read the paths, and nothing else. */
export function selectionOf(
  type: TypeModel,
  paths: readonly Path[],
  depth = 0,
  nested: readonly string[] = [],
): { fields: string[]; include?: Row } {
  const own = paths.flatMap(({ hops, fields }) => (hops[depth] ? (hops[depth].relation.typeField ?? []) : fields));
  const fields = [...new Set(['id', ...own, ...nested])].filter((name) => type.fields.has(name));
  const include: Record<string, Row> = {};
  const next = paths.flatMap(({ hops }) => hops[depth] ?? []);
  // Paths share hops, and following a hop once for each of them would multiply at every depth.
  for (const [way, { relation, link }] of new Map(next.map((hop) => [namesOf(hop).join(), hop]))) {
    const { name, typeField } = relation;
    const through = paths.filter(({ hops }) => hops[depth] && namesOf(hops[depth]).join() === way);
    const replaced = paths.filter((path) => path.hops.length === depth && path.fields[0] === name);
    const keys = replaced.flatMap((path) => path.nested ?? []);
    const far = selectionOf(farType(type, relation, link), through, depth + 1, keys);
    include[name] = typeField ? { ...include[name], [link.target]: far } : far;
  }
  return { fields, ...(next.length > 0 && { include }) };
}
