import type { TypeModel } from '@netbox-ts/catalog';
import type { Intent } from './mistakes.js';
import type { Row } from './world.js';

/** `site: { name: ... }`, at any depth. */
const NESTED = /((?:'?[\w.]+'?: \{ )+\w+): \.\.\.(?: \})+/g;
/** A site's own rows and those of its locations. */
const AT_SITE = /scope: \{ 'dcim\.site': \{ (\w+): \.\.\. \}, 'dcim\.location': \{ site: \{ \1: \.\.\.(?: \}){3}/g;
/** `OR: [{ tag: a }, { tag: b }]` */
const EITHER = /OR: \[\{ (\w+): a \}, \{ \1: b \}\]/g;
/** Of several nearest keys only the first is taken, as a reader would. */
const PLAIN = /(?:\b[Uu]se|, or|\bas|with a list:|nearest filters:) (\w+)(?:: ('null'|true|false))?/g;
/** A form that is offered for another purpose is no answer to the question. */
const OTHER_PURPOSE = /Use \w+ with a list for all of them|Use \w+, which takes one value|, or \w+ to get the parent/g;

/** The filters that a reader writes from the words of the advice alone, one set for each form that it suggests. */
export function suggestedFilters(fix: string, type: TypeModel, { value, valueFor }: Intent): Row[] {
  const atSite = [...fix.matchAll(AT_SITE)].map(([, key = '']) => ({
    scope: { 'dcim.site': { [key]: value }, 'dcim.location': { site: { [key]: value } } },
  }));
  const nested = [...fix.replace(AT_SITE, '').matchAll(NESTED)].map(([, keys = '']) =>
    keys.split(': { ').reduceRight((inner, key) => ({ [key.replaceAll("'", '')]: inner }), value),
  );
  const either = [...fix.matchAll(EITHER)].map(([, key = '']) => ({
    OR: [value].flat().map((one) => ({ [key]: one })),
  }));
  const rest = fix.replace(AT_SITE, '').replace(NESTED, '').replace(EITHER, '').replace(OTHER_PURPOSE, '');
  const plain = [...rest.matchAll(PLAIN)].flatMap(([, key = '', literal]) => {
    const rule = type.filters.get(key);
    if (!rule) return [];
    return { [key]: literal ? literal.replaceAll("'", '') : (valueFor?.(rule) ?? value) };
  });
  return [...atSite, ...(nested as Row[]), ...either, ...plain];
}
