import { type Issue, NetBoxError, type TypeDescription } from 'netbox-ts/core/public';
import { type Hop, type Key, resolveKey } from './keys.js';
import type { Describe } from './select.js';

/** The client's `filters`. */
export type Conditions = Record<string, unknown>;

/** A dotted key and the values that it may have. Values stay text, so that no digit is lost; `null` means unset. */
export interface Comparison {
  readonly key: string;
  readonly values: readonly string[];
  /** Keeps the rows that the comparison would drop. */
  readonly isNegated?: boolean | undefined;
}

type Resolved = Key & Omit<Comparison, 'key'>;

/**
 * Turns comparisons of dotted keys into the client's nested conditions.
 *
 * @example
 * await conditionsOf(describe, 'dcim.device', [{ key: 'interfaces.none.type', values: ['virtual'] }]);
 * // { interfaces: { none: { type: 'virtual' } } }
 */
export async function conditionsOf(
  describe: Describe,
  objectType: string,
  comparisons: readonly Comparison[],
): Promise<Conditions> {
  // Describing a type costs a request, which NetBox's own filters do not need.
  if (comparisons.every(({ key, values, isNegated }) => !key.includes('.') && !values.includes('null') && !isNegated))
    return allOf(comparisons.map(({ key, values }) => equals(key, values)));

  const resolved: Resolved[] = [];
  const issues: Issue[] = [];
  for (const { key, ...comparison } of comparisons) {
    const found = await resolveKey(describe, objectType, key);
    if ('reason' in found) issues.push({ key, ...found });
    else if (found.target && comparison.values.some((value) => value !== 'null'))
      issues.push({ key, reason: 'It names a type, and no filter of it.', fix: `Add one, as in ${key}.id=….` });
    else resolved.push({ ...found, ...comparison });
  }
  if (issues.length > 0) throw new NetBoxError('refused', `The read of ${objectType} was refused.`, { issues });
  return nest(resolved);
}

/** One object in which all the parts hold. A key that two of them use goes into `AND`. */
export function allOf(parts: readonly Conditions[]): Conditions {
  const merged = new Map<string, unknown>();
  const more: Conditions[] = [];
  for (const [key, value] of parts.flatMap(Object.entries)) {
    if (merged.has(key)) more.push({ [key]: value });
    else merged.set(key, value);
  }
  if (more.length > 0) merged.set('AND', merged.has('AND') ? [{ AND: merged.get('AND') }, ...more] : more);
  return Object.fromEntries(merged);
}

/** Keys that cross the same relation share one nested object, so one interface must meet every `interfaces.` key. */
function nest(comparisons: readonly Resolved[]): Conditions {
  const own: Conditions[] = [];
  const byRelation = new Map<string, Map<string | undefined, Resolved[]>>();
  for (const comparison of comparisons) {
    const [hop, ...hops] = comparison.hops;
    if (!hop || holdsWithoutRelation(comparison)) {
      own.push(comparison.isNegated ? { NOT: matchesAny(comparison) } : matches(comparison));
      continue;
    }
    const ways = byRelation.get(hop.relation.name) ?? new Map<string | undefined, Resolved[]>();
    ways.set(hop.through, [...(ways.get(hop.through) ?? []), { ...comparison, hops }]);
    byRelation.set(hop.relation.name, ways);
  }
  const related = [...byRelation].map(([name, ways]) => {
    const direct = ways.get(undefined);
    return { [name]: direct ? nest(direct) : Object.fromEntries([...ways].map(([way, far]) => [way, nest(far)])) };
  });
  return allOf([...own, ...related]);
}

/** A device without a rack meets `rack.name=null` and `rack.name!=A`, so these cannot stand inside `rack`. */
function holdsWithoutRelation({ hops, values, isNegated }: Resolved): boolean {
  return (isNegated || values.includes('null')) && hops.every(({ relation }) => !relation.toMany);
}

/** A list of tags means all of them, and `tag!=a tag!=b` means neither. */
function matchesAny(comparison: Resolved): Conditions {
  if (!/^tag(_id)?$/.test(comparison.name)) return matches(comparison);
  return anyOf(comparison.values.map((value) => matches({ ...comparison, values: [value] })));
}

function matches(comparison: Resolved): Conditions {
  const { hops, name, values } = comparison;
  const given = values.filter((value) => value !== 'null');
  const ways = given.length > 0 ? [hops.reduceRight(across, equals(name, given))] : [];
  if (given.length < values.length) ways.push(...unsetOnTheWay(comparison));
  return anyOf(ways);
}

/** A path is null where its last name is unset, or a relation before it is. That is what `fields` and `by` show. */
function unsetOnTheWay({ hops, type, name, target }: Resolved): Conditions[] {
  const [hop, ...rest] = hops;
  if (!hop) return [unset(type, name, target)];
  const here = unset(hop.from, hop.relation.name, hop.through);
  if (rest.length === 0 && name === 'id') return [here];
  return [here, across(anyOf(unsetOnTheWay({ hops: rest, type, name, target, values: [] })), hop)];
}

/** NetBox's own filter for unset rows where it has one, since that needs no right to view the far type. */
function unset(
  { filters, relations, customFields }: TypeDescription,
  name: string,
  target: string | undefined,
): Conditions {
  if (target) return { NOT: { [name]: { [target]: {} } } };
  if (customFields.some((field) => `cf_${field.name}` === name)) return { [name]: 'null' };
  const relation = relations.find((each) => each.name === name || `${each.name}_id` === name);
  if (relation?.toMany && relation.name === name) return { [name]: { none: {} } };
  const candidates = [name, `${name}_id`].flatMap((key) => filters.filter((filter) => filter.name === key));
  const byNull = candidates.find((filter) => filter.takesNull);
  if (byNull) return { [byNull.name]: 'null' };
  // An interface's MAC addresses are many, and their `__empty` does not mean that it has none.
  const byEmpty = candidates.find(({ lookups, kind }) => lookups.includes('empty') && kind !== 'mac');
  if (byEmpty) return { [`${byEmpty.name}__empty`]: true };
  if (!relation || relation.toMany) return { [name]: 'null' };
  const any = relation.typeField ? Object.fromEntries(relation.targets.map((each) => [each, {}])) : {};
  return { NOT: { [relation.name]: any } };
}

function equals(name: string, values: readonly string[]): Conditions {
  return { [name]: values.length === 1 ? values[0] : values };
}

function across(far: Conditions, { relation, through }: Hop): Conditions {
  return { [relation.name]: through ? { [through]: far } : far };
}

function anyOf(ways: Conditions[]): Conditions {
  return ways.length === 1 ? (ways[0] as Conditions) : { OR: ways };
}
