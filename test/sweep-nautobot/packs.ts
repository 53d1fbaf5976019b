import { type FilterRule, isNegated } from '@netbox-ts/catalog';
import type { Ids } from '../sweep/finding.js';
import { lot } from '../sweep/seeded.js';
import type { Oracle } from './oracle.js';

/*
 * Most of a request's cost is that Nautobot builds all the type's filters, so one request tries several keys. Each key
 * is given a row that only it leaves out. An answer without these rows, and with all that meet every key, proves them all.
 */

/** One key with its values, and the rows that it should keep. */
export interface Condition {
  /** The key, or `key=null` for its test of unset values. */
  name: string;
  rule: FilterRule;
  values: unknown[];
  kept: Ids;
}

export interface Pack {
  conditions: Condition[];
  /** One for each condition: the row that only it leaves out. */
  witnesses: unknown[];
  /** The rows that meet them all. */
  kept: unknown[];
}

const MOST_KEYS = 12;
const MOST_TRIED = 12;
const LONGEST_SAMPLE = 60;

export function emptyPack(ids: readonly unknown[]): Pack {
  return { conditions: [], witnesses: [], kept: [...ids] };
}

/** The pack with one more condition, if some values for the key leave every condition a row of its own. */
export function withKey(pack: Pack, name: string, rule: FilterRule, oracle: Oracle): Pack | undefined {
  if (pack.conditions.length >= MOST_KEYS || pack.conditions.some((each) => each.rule.key === rule.key))
    return undefined;
  const packs = valuesToTry(pack, name, rule, oracle).flatMap((values): Pack[] => {
    const kept = oracle.kept(rule, values);
    const witness = pack.kept.find((id) => !kept.has(id));
    const left = pack.kept.filter((id) => kept.has(id));
    if (witness === undefined || left.length === 0 || !pack.witnesses.every((id) => kept.has(id))) return [];
    const conditions = [...pack.conditions, { name, rule, values, kept }];
    return [{ conditions, witnesses: [...pack.witnesses, witness], kept: left }];
  });
  return packs.sort((a, b) => b.kept.length - a.kept.length)[0];
}

function valuesToTry(pack: Pack, name: string, rule: FilterRule, { samples }: Oracle): unknown[][] {
  if (name !== rule.key) return [['null']];
  if (rule.kind === 'boolean') return [[true], [false]];
  const sampleOf = (id: unknown): unknown[] => {
    const usable = (samples.get(id) ?? []).flatMap((value) => sampleFrom(value, rule) ?? []);
    return usable.length === 0 ? [] : [usable[Math.floor(lot(name) * usable.length)]];
  };
  const distinct = (ids: unknown[]): unknown[] => [...new Set(ids.flatMap(sampleOf))];
  const values = distinct([...pack.kept, ...samples.keys()]).slice(0, MOST_TRIED);
  const singles = values.map((value) => [value]);
  // A list of days or instants takes a request for each.
  const isDear = rule.kind.startsWith('date') && lot(name) > 0.05;
  if (rule.list === 'one' || rule.list === 'all' || isDear) return singles;
  const isFirstOfMany = pack.conditions.length === 0 && values.length > 3;
  if (isNegated(rule.lookup))
    return isFirstOfMany && lot(name) < 0.5 ? [values.slice(0, 2), values.slice(2, 4)] : singles;
  const needed = distinct(pack.witnesses);
  const allBut = values.map((value) => [...new Set([...needed, ...values.filter((other) => other !== value)])]);
  return [...allBut, ...singles].filter((list) => list.length > 0);
}

/** A value that matches this one under the rule's lookup, in the other case where case should not matter. */
function sampleFrom(value: unknown, { lookup }: FilterRule): unknown {
  if (typeof value !== 'string') return typeof value === 'object' ? undefined : value;
  const plain = isNegated(lookup) ? lookup.slice(1) : lookup;
  const cased = plain.startsWith('i') ? value.toUpperCase() : value;
  const text =
    (plain === 'iew' ? cased.slice(1) : plain === 'ic' || plain === 'isw' ? cased.slice(0, -1) : cased) || cased;
  if (text === '' || text !== text.trim() || text.length > LONGEST_SAMPLE || /[^ -~]/.test(text)) return undefined;
  return plain.endsWith('re') ? `^${text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$` : text;
}
