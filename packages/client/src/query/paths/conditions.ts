import type { Refusal, TypeModel } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../base/nearest.js';
import type { Row as Conditions } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Scope } from '../scope.js';
import { follow, isQuantifier, type Trail } from './follow.js';
import type { Hop } from './path.js';

/** A dotted key and the values that it may have. Values stay text, so that no digit is lost; `null` means unset. */
export interface Comparison {
  readonly key: string;
  readonly values: readonly string[];
  /** Keeps the rows that the comparison would drop. */
  readonly isNegated?: boolean | undefined;
}

type Resolved = Trail & Comparison & { readonly scope: Scope };

/** Turns comparisons of dotted keys into nested conditions, without I/O. The check of a read judges each last name. */
export function conditionsOf(type: TypeModel, comparisons: readonly Comparison[], scope: Scope): Conditions {
  const resolved = comparisons.flatMap((comparison): Resolved | [] => {
    const trail = follow(type, comparison.key, scope);
    const refusal = 'reason' in trail ? trail : whyNoFilter(trail, comparison, scope);
    if (!refusal) return { ...(trail as Trail), ...comparison, scope };
    scope.add('', { key: comparison.key, ...refusal });
    return [];
  });
  return nest(resolved);
}

function whyNoFilter(trail: Trail, { key, values }: Comparison, scope: Scope): Refusal | undefined {
  const { hops, type, name, rest, relation } = trail;
  const last = hops.at(-1);
  if (relation && rest.length > 0) {
    const targets = relation.links.map(({ target }) => target);
    const named = nearestAdvice(rest.slice(0, 2).join('.'), targets, 'types', '');
    const fix = `Name one, as in ${name}.${targets[0]}.${rest.at(-1)}. ${named}`.trim();
    return { reason: `${name} leads to several types.`, fix };
  }
  if (rest.length > 0) {
    const names = [...scope.relationsOf(type).keys()];
    const fix = type.filters.has(name)
      ? `It is a filter: write ${name}=…, or add a lookup after two underscores, as in ${name}__n=….`
      : nearestAdvice(name, names, 'relations', `Its relations: ${names.join(', ')}.`);
    return { reason: `${type.label} has no relation ${show(name)}.`, fix };
  }
  if (last?.relation.toMany && isQuantifier(name)) {
    const list = last.relation.name;
    const fix = `Add one, as in ${key}.name=…. Rows without any are ${list}=null, and rows with some ${list}!=null.`;
    return { reason: `${name} needs a filter of ${type.label} after it.`, fix };
  }
  if (!targetOf(trail) || values.every((value) => value === 'null')) return undefined;
  return { reason: 'It names a type, and no filter of it.', fix: `Add one, as in ${key}.id=….` };
}

/** One object in which all the parts are true. A key that two of them use goes into `AND`. */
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
    if (!hop || isMetWithoutRelation(comparison)) {
      own.push(comparison.isNegated ? { NOT: matchesAny(comparison) } : matches(comparison));
      continue;
    }
    const ways = byRelation.get(hop.relation.name) ?? new Map<string | undefined, Resolved[]>();
    ways.set(wayOf(hop), [...(ways.get(wayOf(hop)) ?? []), { ...comparison, hops }]);
    byRelation.set(hop.relation.name, ways);
  }
  const related = [...byRelation].map(([name, ways]) => {
    const direct = ways.get(undefined);
    return { [name]: direct ? nest(direct) : Object.fromEntries([...ways].map(([way, far]) => [way, nest(far)])) };
  });
  return allOf([...own, ...related]);
}

/** A device without a rack meets `rack.name=null` and `rack.name!=A`, so these cannot stand inside `rack`. */
function isMetWithoutRelation({ hops, values, isNegated }: Resolved): boolean {
  return (isNegated || values.includes('null')) && hops.every(({ relation }) => !relation.toMany);
}

/** For some filters a list means all of its values, and yet `tag!=a tag!=b` means neither. */
function matchesAny(comparison: Resolved): Conditions {
  if (comparison.type.filters.get(comparison.name)?.list !== 'all') return matches(comparison);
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
function unsetOnTheWay(comparison: Resolved): Conditions[] {
  const { type, name, scope } = comparison;
  const [hop, ...hops] = comparison.hops;
  if (!hop) return [unset(type, name, targetOf(comparison), scope)];
  const here = unset(hop.from, hop.relation.name, wayOf(hop), scope);
  if (hops.length === 0 && name === 'id') return [here];
  return [here, across(anyOf(unsetOnTheWay({ ...comparison, hops })), hop)];
}

/** The server's own filter for unset rows where it has one, since that needs no right to view the far type. */
function unset(type: TypeModel, name: string, target: string | undefined, scope: Scope): Conditions {
  if (target) return { NOT: { [name]: { [target]: {} } } };
  if (name.startsWith('cf_')) return { [name]: 'null' };
  const relation = [...scope.relationsOf(type).values()].find((each) => [each.name, `${each.name}_id`].includes(name));
  if (relation?.toMany && relation.name === name) return { [name]: { none: {} } };
  const candidates = [name, `${name}_id`].flatMap((key) => type.filters.get(key) ?? []);
  const byNull = candidates.find((rule) => rule.takesNull);
  if (byNull) return { [byNull.key]: 'null' };
  // An interface's MAC addresses are many, and their `__empty` does not mean that it has none.
  const { unsetLookup } = type.model.dialect;
  const byEmpty = candidates.find(({ key, kind }) => type.filters.has(`${key}__${unsetLookup}`) && kind !== 'mac');
  if (byEmpty) return { [`${byEmpty.key}__${unsetLookup}`]: true };
  if (!relation || relation.toMany) return { [name]: 'null' };
  const any = relation.typeField ? Object.fromEntries(relation.links.map((link) => [link.target, {}])) : {};
  return { NOT: { [relation.name]: any } };
}

/** Set where a key ends in one type of a relation to several, as `scope.dcim.site` does. */
function targetOf({ relation, link }: Trail): string | undefined {
  return relation?.typeField && link?.target;
}

/** What stands between a relation and its far conditions: `some`, `none`, a type's label, or nothing. */
function wayOf({ relation, link, quantifier = 'some' }: Hop): string | undefined {
  return relation.typeField ? link.target : relation.toMany ? quantifier : undefined;
}

function equals(name: string, values: readonly string[]): Conditions {
  return { [name]: values.length === 1 ? values[0] : values };
}

function across(far: Conditions, hop: Hop): Conditions {
  const way = wayOf(hop);
  return { [hop.relation.name]: way ? { [way]: far } : far };
}

function anyOf(ways: Conditions[]): Conditions {
  return ways.length === 1 ? (ways[0] as Conditions) : { OR: ways };
}
