import { type Refusal, splitKey, type TypeModel } from '@netbox-ts/catalog';
import { nearest } from '../../base/nearest.js';
import { unsetAdvice } from './values/spell.js';

/** Django's lookups, and other guesses, with NetBox's suffix for each. */
const SUFFIXES = new Map(
  Object.entries({
    exact: '',
    eq: '',
    iexact: '__ie',
    contains: '__ic',
    icontains: '__ic',
    like: '__ic',
    startswith: '__isw',
    istartswith: '__isw',
    endswith: '__iew',
    iendswith: '__iew',
    ne: '__n',
    neq: '__n',
    not: '__n',
    nin: '__n',
    not_in: '__n',
    ge: '__gte',
    le: '__lte',
  }),
);
const NETBOX_LOOKUP = /^(n|n?i(c|e|sw|ew)|[gl]te?|i?regex|empty|any)$/;
const OPTIONS = ['limit', 'offset', 'ordering', 'fields', 'brief'];

/** Why a key is refused, and what works instead. */
export function unknownKey(type: TypeModel, key: string): Refusal {
  return (
    type.refused.get(key) ??
    type.refused.get(key.replace(/_.*/, '_*')) ?? {
      reason: `${type.label} has no such filter, and NetBox would ignore it.`,
      fix: optionAdvice(key) ?? lookupAdvice(type, key) ?? traversalAdvice(type, key) ?? nearestAdvice(type, key),
    }
  );
}

function optionAdvice(key: string): string | undefined {
  if (key === 'page') return 'Use the options limit and offset, beside filters.';
  return OPTIONS.includes(key) ? `${key} is an option: put it beside filters, not inside.` : undefined;
}

function lookupAdvice(type: TypeModel, key: string): string | undefined {
  const { base, lookup } = splitKey(key.replace(/\[\]$/, '__in'));
  const isLookup = NETBOX_LOOKUP.test(lookup) || SUFFIXES.has(lookup) || ['in', 'isnull', 'range'].includes(lookup);
  if (!isLookup) return undefined;
  if (type.refused.has(base)) return type.refused.get(base)?.fix;
  const side = lookup.startsWith('g') ? 'after' : 'before';
  const period = [`${base}_${side}`, `${base}__${side}`].find((name) => type.filters.has(name));
  if (period && /^[gl](te?|e)$/.test(lookup)) return `Use ${period}.`;
  const rule = type.filters.get(base);
  if (!rule) return undefined;
  if (lookup === 'in' && rule.list === 'one') return `Use ${base}, which takes one value in each read.`;
  if (lookup === 'in' && rule.list === 'all')
    return `Use ${base} with a list for all of them; for any, ${type.filters.has(`${base}__any`) ? `use ${base}__any` : 'make one read for each'}.`;
  if (lookup === 'in')
    return `Use the bare key with a list: ${base}: ${/id|integer/.test(rule.kind) ? '[1, 2]' : "['a', 'b']"}.`;
  if (lookup === 'empty' || lookup === 'isnull') return unsetAdvice(rule, type);
  if (lookup === 'range' && type.filters.has(`${base}__gte`)) return `Use ${base}__gte with ${base}__lte.`;
  const translated = base + (SUFFIXES.get(lookup) ?? '__');
  if (type.filters.has(translated)) return `Use ${translated}.`;
  const siblings = [...type.filters.values()].filter((other) => other.base === base).map((other) => other.key);
  const twoSteps =
    rule.target && type.filters.has(`${base}_id`)
      ? ` Or take two steps: read ${rule.target.type}, then pass the ids as ${base}_id.`
      : '';
  return `The forms of this filter: ${siblings.join(', ')}.${twoSteps}`;
}

function traversalAdvice(type: TypeModel, key: string): string | undefined {
  const [head = '', ...rest] = key.split(/__|\./);
  const [byName, byId] = [type.filters.get(head), type.filters.get(`${head}_id`)];
  const target = (byId ?? byName)?.target;
  if (rest.length === 0 || !target) return undefined;
  const idKey = byId?.key ?? head;
  const intro = 'NetBox does not follow relations in filters.';
  if (rest.join() === 'id') return `${intro} Use ${idKey}.`;
  // `device__site__slug` on interfaces is their own `site`.
  const shortcut = [`${head}_${rest[0]}`, ...(rest.length > 1 || head === 'device' ? [rest[0]] : [])].find(
    (name) => type.filters.get(`${name}_id`)?.target,
  );
  const direct = shortcut ?? (rest.length === 1 && byName?.kind === 'reference' ? head : undefined);
  const by = type.filters.get(direct ?? '')?.target?.by;
  const steps = `two steps: read ${target.type} with that condition, then pass the ids as ${idKey}.`;
  return direct && by
    ? `${intro} Use ${direct} with the ${by}, or ${direct}_id with the id. Or take ${steps}`
    : `${intro} Take ${steps}`;
}

function nearestAdvice({ filters, fields, label }: TypeModel, key: string): string {
  if (filters.size === 0) return `${label} has no filters: read every row and test them yourself.`;
  if (key.startsWith('custom_field') && fields.has('custom_fields')) return 'Use cf_ and the name of the custom field.';
  const candidates = [...filters.values()]
    .filter(({ lookup }) => !lookup || key.includes('__'))
    .map((rule) => rule.key);
  return `The nearest filters: ${nearest(key, candidates).join(', ')}.`;
}
