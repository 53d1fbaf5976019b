import { farLabel, type Link, type Refusal, type TypeModel } from '@netbox-ts/catalog';
import { show } from '../../base/show.js';
import type { Dotted } from '../query.js';
import { linkFields } from '../relations.js';
import type { Position, Scope } from '../scope.js';
import type { Path } from './path.js';
import { pathFinder, readingOf } from './reading.js';

/** Checks the names in `fields` that are paths, and no fields of the type's own. */
export function checkDotted(type: TypeModel, names: readonly string[], position: Position): Dotted {
  const find = pathFinder(type, position.scope);
  const paths = names.flatMap((name) => (type.fields.has(name) ? [] : accepted(find(name), name, 'fields', position)));
  return { paths, keys: names, query: readingOf(type, paths, position) };
}

/** The path as a list of one, or else of none, with its refusal in the scope. */
export function accepted(
  found: Path | Refusal | undefined,
  text: string,
  key: string,
  { scope, path }: { readonly scope: Scope; readonly path: string },
): Path[] {
  if (!found || !('reason' in found)) return found ? [found] : [];
  scope.add(path, { ...found, key, reason: text.includes('.') ? `${show(text)}: ${found.reason}` : found.reason });
  return [];
}

/** A relation to several types has no one value to sort or group by. */
export function severalTypes(
  { owner, fields: [field = ''], steps, hops, ending }: Path,
  scope: Scope,
): Refusal | undefined {
  const generic = !ending && steps.length === hops.length + 1 ? scope.relationsOf(owner).get(field) : undefined;
  if (!generic?.typeField || generic.toMany) return undefined;
  const link = generic.links[0] as Link;
  const fix = `Name one, as in ${field}.${farLabel(generic, link)}.name, or use ${linkFields(link).join(' and ')}.`;
  return { reason: `${field} leads to several types.`, fix };
}
