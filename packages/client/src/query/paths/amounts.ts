import { countsDescendants, unitOf } from '@netbox-ts/catalog/values';
import type { Grouping } from '../query.js';
import type { Path } from './path.js';
import { scaleOf } from './scale.js';

/** The path to the unit of a length or a weight, such as `rack.weight_unit` for `rack.weight`. */
export function unitPathOf(path: Path): string | undefined {
  const unit = scaleOf(path) === 'number' && !path.ending ? unitOf(path.owner, path.fields[0] ?? '') : undefined;
  return unit && path.name.replace(/\w+$/, unit);
}

/** Warnings on sums that are exact, and do not mean what they seem to. */
export function amountWarnings({ sum }: Grouping): string[] {
  const twice = 'A count in a tree can take in its descendants, which a sum then has twice. Count the rows themselves.';
  const inTrees = sum.filter(({ owner, fields: [field = ''] }) => countsDescendants(owner, field));
  return inTrees.map(({ name }) => `${name}: ${twice}`);
}
