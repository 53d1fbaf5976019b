import { isPattern, type TypeModel } from '@netbox-ts/catalog';
import type { Term } from '../query.js';
import { spell } from './values/spell.js';

/**
 * NetBox compares text as it was stored, and `ü` can be one character or a `u` and a mark. This gives the term with
 * every spelling of its values, or where the filter takes no list, one term for each.
 * A row must meet any of those, or all of them if they are negations.
 */
export function withOtherSpellings(type: TypeModel, term: Term): Term[] {
  const { rule, values } = term;
  if (rule.oneAtATime && rule.list !== 'one' && values.length > 0)
    return values.flatMap((value) => withOtherSpellings(type, { rule: { ...rule, list: 'one' }, values: [value] }));
  if (rule.kind !== 'text' || rule.list === 'all') return [term];
  // Taking a letter apart would change a pattern such as ü+.
  const forms = isPattern(rule.lookup) ? ['NFC'] : ['NFC', 'NFD'];
  const given = rule.missesSharpS ? [...values, ...values.map((value) => value.replaceAll('ß', 'ss'))] : values;
  const spelt = [...new Set(given.flatMap((value) => [value, ...forms.map((form) => value.normalize(form))]))];
  if (rule.list !== 'one') return [{ rule, values: spelt }];
  return [...spelt.map((value) => ({ rule, values: [value] })), ...asAddress(type, term)];
}

/** A search for `02ab.cd00.1122` means the address that NetBox spells `02:AB:CD:00:11:22`. */
function asAddress(type: TypeModel, { rule: { key, alsoAs }, values: [text = ''] }: Term): Term[] {
  const rule = alsoAs && type.filters.get(alsoAs.key);
  const value = rule && spell(text, { ...rule, kind: alsoAs.kind, takesNull: false }, type);
  if (!rule || typeof value !== 'string') return [];
  return rule.key === key && value.toLowerCase() === text.trim().toLowerCase() ? [] : [{ rule, values: [value] }];
}
