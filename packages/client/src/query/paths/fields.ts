import type { Refusal, TypeModel } from '@netbox-ts/catalog';
import { show } from '../../base/show.js';
import type { Dotted } from '../query.js';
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
