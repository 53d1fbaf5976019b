import { countsDescendants, unitOf } from '@netbox-ts/catalog/values';
import type { Grouping } from '../query.js';

/** Warnings on figures that are exact, and do not mean what they seem to. */
export function amountWarnings({ by, sum, min, max, avg }: Grouping, filters: readonly string[]): string[] {
  const inUnits = [...sum, ...min, ...max, ...avg].flatMap(({ name, owner, fields: [field = ''], hops }) => {
    const unit = unitOf(owner, field);
    const isApart =
      by.some((path) => path.owner.label === owner.label && path.fields[0] === unit) ||
      (hops.length === 0 && filters.includes(unit ?? ''));
    return unit && !isApart
      ? `${name}: The bare numbers are taken, whatever their unit. Put ${name.replace(/\w+$/, unit)} in by.`
      : [];
  });
  const twice = 'A count in a tree can take in its descendants, which a sum then has twice. Count the rows themselves.';
  const inTrees = sum.filter(({ owner, fields: [field = ''] }) => countsDescendants(owner, field));
  return [...new Set([...inUnits, ...inTrees.map(({ name }) => `${name}: ${twice}`)])];
}
