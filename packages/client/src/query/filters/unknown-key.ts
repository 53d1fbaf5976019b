import {
  A_AND_B,
  ANY,
  advice,
  condition,
  idiom,
  relationsOf,
  splitKey,
  type Text,
  type TypeModel,
  useWhere,
} from '@netbox-ts/catalog';
import { isMisspelling, nearest, nearestAdvice } from '../../base/nearest.js';
import type { Issue } from '../../base/netbox-error.js';
import { andUnnoticed } from '../names.js';
import { ownerAdvice, partAdvice, SUFFIXES, traversalAdvice } from './nested-advice.js';
import { unsetAdvice } from './values/spell.js';

const NETBOX_LOOKUP = /^(n|n?i(c|e|sw|ew)|[gl]te?|i?regex|empty|any)$/;
const OPTIONS = ['limit', 'offset', 'ordering', 'fields', 'brief', 'include'];
/** Why a key is refused, and what works instead. */
export function unknownKey(type: TypeModel, key: string): Omit<Issue, 'key'> {
  return (
    type.refused.get(key) ?? {
      reason: `${type.label} has no such filter${andUnnoticed(type)}`,
      isFilter: true,
      fix:
        optionAdvice(key) ??
        lookupAdvice(type, key) ??
        traversalAdvice(type, key) ??
        ownerAdvice(type, key) ??
        spellingAdvice(type, key),
    }
  );
}

/** Whether a later release may have the key: it is neither a slip of the pen, nor of a form that NetBox never takes. */
export function mayBeNewer({ filters, refused }: TypeModel, key: string): boolean {
  const { base, lookup } = splitKey(key);
  if (refused.has(key) || OPTIONS.includes(key) || !/^[a-z]\w*$/.test(key)) return false;
  return lookup
    ? /^(i?regex|any)$/.test(lookup) || (NETBOX_LOOKUP.test(lookup) && !filters.has(base))
    : !isMisspelling(key, filters.keys());
}

function optionAdvice(key: string): Text | undefined {
  if (key === 'page') return idiom('filters.page', 'Use the options limit and offset, beside filters.');
  return OPTIONS.includes(key)
    ? idiom(`filters.${key}`, `${key} is an option: put it beside filters, not inside.`)
    : undefined;
}

function lookupAdvice(type: TypeModel, key: string): Text | undefined {
  const { base, lookup } = splitKey(key.replace(/\[\]$/, '__in'));
  const isLookup = NETBOX_LOOKUP.test(lookup) || SUFFIXES.has(lookup) || ['in', 'isnull', 'range'].includes(lookup);
  if (!isLookup) return undefined;
  if (type.refused.has(base)) return type.refused.get(base)?.fix;
  const side = lookup.startsWith('g') ? 'after' : 'before';
  const period = [`${base}_${side}`, `${base}__${side}`].find((name) => type.filters.has(name));
  if (period && /^[gl](te?|e)$/.test(lookup)) return `Use ${period}.`;
  const rule = type.filters.get(base);
  const isBound = type.fields.get(base)?.kind === 'number' && /^[gl]te?$/.test(lookup);
  if (!rule) return isBound ? useWhere(base, { [lookup]: ANY }) : undefined;
  if (lookup === 'in' && rule.list === 'one')
    return advice`Use ${base}, which takes one value in each read. For several, use ${eitherForm(base)}.`;
  if (lookup === 'in' && rule.list === 'all')
    return advice`Use ${base} with a list for all of them; for any, use ${anyOfForm(type, base)}.`;
  if (lookup === 'any')
    return rule.list === 'all' ? advice`Use ${anyOfForm(type, base)}.` : lookupAdvice(type, `${base}__in`);
  if (lookup === 'in')
    return advice`${idiom('listOfValues', 'Use the bare key with a list')}: ${condition({ [base]: /id|integer/.test(rule.kind) ? [1, 2] : ['a', 'b'] })}.`;
  if (lookup === 'empty' || lookup === 'isnull') return unsetAdvice(rule, type);
  if (lookup === 'range' && type.filters.has(`${base}__gte`)) return `Use ${base}__gte with ${base}__lte.`;
  const translated = base + (SUFFIXES.get(lookup) ?? '__');
  if (type.filters.has(translated)) return `Use ${translated}.`;
  const siblings = [...type.filters.values()].filter((other) => other.base === base).map((other) => other.key);
  return advice`The forms of this filter: ${siblings.join(', ')}.${partAdvice(type, rule, SUFFIXES.get(lookup) ?? `__${lookup}`)}`;
}

/** How to ask for any of several tags, where a list means all of them. */
export function anyOfForm({ filters }: TypeModel, base: string): Text {
  return filters.has(`${base}__any`) ? condition({ [`${base}__any`]: A_AND_B }) : eitherForm(base);
}

function eitherForm(key: string): Text {
  return condition({ OR: A_AND_B.map((value) => ({ [key]: value })) });
}

function spellingAdvice(type: TypeModel, key: string): Text {
  const { filters, fields, label } = type;
  if (filters.size === 0) return advice`${label} has no filters. ${useWhere(fields.has(key) ? key : 'FIELD')}`;
  if (key.startsWith('custom_field') && fields.has('custom_fields')) return 'Use cf_ and the name of the custom field.';
  if (/^(or|and|not|where)$/.test(key)) return `Use ${key.toUpperCase()}.`;
  if (key === 'some' || key === 'none')
    return 'Only a relation to many rows takes some and none. Give the conditions without it.';
  const candidates = [...filters.values()]
    .filter(({ lookup }) => !lookup || key.includes('__'))
    .map((rule) => rule.key);
  const otherwise = fields.has(key)
    ? useWhere(key)
    : advice`None is spelt like it; ${idiom('description', "the type's description")} lists them.`;
  const stem = key.replace(/s$/, '');
  const relations = [...relationsOf(type).keys()].filter(
    (name) => !filters.has(name) && nearest(stem, [name]).length > 0,
  );
  const orRelation = relations.length > 0 ? ` Or a relation: ${relations.slice(0, 3).join(', ')}.` : '';
  return advice`${nearestAdvice(key, candidates, 'filters', '') || otherwise}${orRelation}`;
}
