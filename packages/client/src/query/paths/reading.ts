import type { Refusal, TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../base/records.js';
import { checkInclude } from '../include.js';
import { idsOnlyIn, type Query, queryOf } from '../query.js';
import { farType } from '../relations.js';
import { namesCustomField, type Position, type Scope } from '../scope.js';
import { namesOf } from './follow.js';
import type { Path } from './path.js';
import { Resolver } from './resolve.js';
import { scaleOf } from './scale.js';

/** Resolves the paths of one option to their values. It gives nothing for one that must wait for the custom fields' definitions. */
export function pathFinder(type: TypeModel, scope: Scope): (text: string) => Path | Refusal | undefined {
  const resolver = new Resolver(scope, 'values');
  return (text) => {
    if (!namesCustomField([text]) || scope.facts) return resolver.resolve(type, text);
    scope.needsDefinitions = true;
    return undefined;
  };
}

/** The query, without conditions, whose rows hold the values of the paths. */
export function readingOf(type: TypeModel, paths: readonly Path[], position: Position): Query {
  const { fields, include } = selectionOf(type, paths);
  const reading = queryOf(type, { fields, include: checkInclude(type, include, position) });
  return paths.some(looksInside) ? reading : idsOnlyIn(reading);
}

/** Whether a path needs more of a nested object than its id. */
function looksInside(path: Path): boolean {
  const kind = path.owner.fields.get(path.fields[0] ?? '')?.kind;
  return (kind === 'object' || kind === 'list' || kind === 'json') && scaleOf({ ...path, ending: undefined }) !== 'id';
}

/** The `fields` and `include` that read the paths, and nothing else. */
export function selectionOf(
  type: TypeModel,
  paths: readonly Path[],
  depth = 0,
  nested: readonly string[] = [],
): { fields: string[]; include?: Row } {
  const own = paths.flatMap(({ hops, fields }) => (hops[depth] ? (hops[depth].relation.typeField ?? []) : fields));
  const fields = [...new Set(['id', ...own, ...nested.map((keys) => keys.replace(/\..*/, ''))])].filter((name) =>
    type.fields.has(name),
  );
  const include: Record<string, Row> = {};
  const next = paths.flatMap(({ hops }) => hops[depth] ?? []);
  // Paths share hops, and following a hop once for each of them would multiply at every depth.
  for (const [way, { relation, link }] of new Map(next.map((hop) => [namesOf(hop).join(), hop]))) {
    const { name, typeField } = relation;
    const through = paths.filter(({ hops }) => hops[depth] && namesOf(hops[depth]).join() === way);
    const replaced = paths.filter((path) => path.hops.length === depth && path.fields[0] === name);
    const deeper = nested.flatMap((keys) => (keys.startsWith(`${name}.`) ? keys.slice(name.length + 1) : []));
    const keys = [...replaced.flatMap((path) => path.nested ?? []), ...deeper];
    const far = selectionOf(farType(type, relation, link), through, depth + 1, keys);
    include[name] = typeField ? { ...include[name], [link.target]: far } : far;
  }
  return { fields, ...(next.length > 0 && { include }) };
}
