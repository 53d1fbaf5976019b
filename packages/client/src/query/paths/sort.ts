import type { Refusal, TypeModel } from '@netbox-ts/catalog';
import { type Sort, sortField } from '../query.js';
import { namingField } from '../relations.js';
import type { Position } from '../scope.js';
import { unitPathOf } from './amounts.js';
import { accepted, severalTypes } from './fields.js';
import type { Path } from './path.js';
import { pathFinder, readingOf } from './reading.js';

/** Checks a sort that the client carries out. */
export function checkSort(type: TypeModel, terms: readonly string[], position: Position): Sort {
  const find = pathFinder(type, position.scope);
  const pathsAt = (text: string): Path[] => accepted(find(text), text, 'ordering', position);
  const keys = terms.flatMap((term) => {
    const text = sortField(term);
    const [given] = pathsAt(text);
    const far = given?.isRelation && type.model.type(given.target ?? '');
    const [path] = far ? namingPaths(text, far, pathsAt) : [given];
    const refusal = path && (severalTypes(path, position.scope) ?? whyNoOrder(path));
    if (!path || refusal) return accepted(refusal || undefined, text, 'ordering', position) as [];
    const unit = unitPathOf(path);
    return { path, unit: unit ? pathsAt(unit)[0] : undefined, direction: term === text ? 1 : -1 };
  });
  const paths = keys.flatMap(({ path, unit }) => (unit ? [path, unit] : path));
  return { keys, query: readingOf(type, paths, position) };
}

/** Where the row nests the related row with its name, that takes no second read, and no right to view the far type. */
function namingPaths(relation: string, far: TypeModel, pathsAt: (text: string) => Path[]): Path[] {
  const key = namingField(far);
  const [shown] = key === 'name' || key === 'model' ? pathsAt(`${relation}.display`) : [];
  if (!shown?.nested) return pathsAt(`${relation}.${key}`);
  return [
    { ...shown, name: `${relation}.${key}`, nested: [key], steps: shown.steps.with(-1, { key, ifAbsent: 'refuse' }) },
  ];
}

function whyNoOrder(path: Path): Refusal | undefined {
  const { name, list, kind, owner, fields, steps } = path;
  if (name.endsWith('.$path') || name === '$path' || path.ending?.is === 'count') return undefined;
  if (list !== undefined || kind === 'list') {
    return { reason: `${list ?? name} is a list, so a row has no one value.`, fix: `Sort by ${list ?? name}.$count.` };
  }
  const isWhole =
    steps.length === path.hops.length + 1 && ['json', 'object'].includes(owner.fields.get(fields[0] ?? '')?.kind ?? '');
  return isWhole ? { reason: `${name} holds several values.`, fix: `Name one, as in ${name}.id.` } : undefined;
}
