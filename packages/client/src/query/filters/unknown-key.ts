import { type FilterRule, type Link, type Refusal, relationsOf, splitKey, type TypeModel } from '@netbox-ts/catalog';
import { isMisspelling, nearestAdvice } from '../../base/nearest.js';
import { farType, nestedForm } from '../relations.js';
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
const OPTIONS = ['limit', 'offset', 'ordering', 'fields', 'brief', 'include'];
const DEEPEST_ADVICE = 4;
/** Most types have these, so another type's would not be what was meant. */
const COMMON_KEY = /^(name|slug|description|status|q|tag|tag_id|created|last_updated|comments)$/;

/** Why a key is refused, and what works instead. */
export function unknownKey(type: TypeModel, key: string): Refusal {
  return (
    type.refused.get(key) ??
    type.refused.get(key.replace(/_.*/, '_*')) ?? {
      reason: `${type.label} has no such filter, and NetBox would ignore it.`,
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
  if (lookup === 'in' && rule.list === 'one')
    return `Use ${base}, which takes one value in each read. For several, use OR: [{ ${base}: a }, { ${base}: b }].`;
  if (lookup === 'in' && rule.list === 'all')
    return `Use ${base} with a list for all of them; for any, use ${anyOfForm(type, base)}.`;
  if (lookup === 'any')
    return rule.list === 'all' ? `Use ${anyOfForm(type, base)}.` : lookupAdvice(type, `${base}__in`);
  if (lookup === 'in')
    return `Use the bare key with a list: ${base}: ${/id|integer/.test(rule.kind) ? '[1, 2]' : "['a', 'b']"}.`;
  if (lookup === 'empty' || lookup === 'isnull') return unsetAdvice(rule, type);
  if (lookup === 'range' && type.filters.has(`${base}__gte`)) return `Use ${base}__gte with ${base}__lte.`;
  const translated = base + (SUFFIXES.get(lookup) ?? '__');
  if (type.filters.has(translated)) return `Use ${translated}.`;
  const siblings = [...type.filters.values()].filter((other) => other.base === base).map((other) => other.key);
  return `The forms of this filter: ${siblings.join(', ')}.${partAdvice(type, rule, SUFFIXES.get(lookup) ?? `__${lookup}`)}`;
}

/** A filter that names another object takes only whole names. Parts of one go on the far type's own filter. */
function partAdvice(type: TypeModel, { base, target }: FilterRule, suffix: string): string {
  const relations = relationsOf(type);
  const relation = relations.get(base) ?? relations.get(`${base}s`);
  const farKey = `${target?.by}${suffix}`;
  if (!target || !type.model.type(target.type)?.filters.has(farKey)) return '';
  if (relation) return ` Or use ${nestedForm(relation, `${farKey}: ...`, relation.links[0])}.`;
  return type.filters.get(`${base}_id`)?.list === 'any'
    ? ` Or read ${target.type} with ${farKey}, and pass the ids as ${base}_id.`
    : '';
}

/** How to ask for any of several tags, where a list means all of them. */
export function anyOfForm({ filters }: TypeModel, base: string): string {
  return filters.has(`${base}__any`) ? `${base}__any: [a, b]` : `OR: [{ ${base}: a }, { ${base}: b }]`;
}

/** For `site__name`, `device.site.slug` and `site_name`: the nested form, and NetBox's own filter where it has one. */
function traversalAdvice(type: TypeModel, key: string): string | undefined {
  const [head = '', ...rest] = key.split(/__|\./);
  const [byName, byId] = [type.filters.get(head), type.filters.get(`${head}_id`)];
  const nested = nestedAdvice(type, key.replaceAll('.', '__'));
  if (rest.length === 0) return nested && `Use ${nested}.`;
  const intro = 'NetBox does not follow relations in filters.';
  const idKey = byId?.key ?? (byName?.kind === 'id' ? head : undefined);
  if (rest.join() === 'id' && idKey) return `${intro} Use ${idKey}.`;
  // `device__site__slug` on interfaces is their own `site`.
  const shortcut = rest.length > 1 && type.filters.get(rest[0] as string);
  const direct = rest.length === 1 ? byName : shortcut;
  const own = direct && direct.kind === 'reference' && `Use ${direct.key} with the ${direct.target?.by ?? 'name'}.`;
  const far = (byId ?? byName)?.target?.type;
  const steps = far && idKey && `Read ${far} with that condition, and pass the ids as ${idKey}.`;
  const forms = [nested ? `Use ${nested}${idKey ? `, or ${idKey} with the ids` : ''}.` : steps, own].filter(Boolean);
  return forms.length > 0 ? `${intro} ${forms.join(' Or: ')}` : undefined;
}

/** The nested form of a key that joins the names of relations and of a filter with underscores. */
function nestedAdvice(type: TypeModel, key: string, depth = 0): string | undefined {
  for (const relation of depth < DEEPEST_ADVICE ? relationsOf(type).values() : []) {
    const rest = key.startsWith(`${relation.name}_`) ? key.slice(relation.name.length).replace(/^__?/, '') : '';
    for (const link of rest ? relation.links : []) {
      const far = farType(type, relation, link);
      const { base, lookup } = splitKey(rest);
      const spelt = [rest, base + (lookup === 'in' ? '' : (SUFFIXES.get(lookup) ?? '?'))].find((name) =>
        far.filters.has(name),
      );
      const inner = spelt ? `${spelt}: ...` : nestedAdvice(far, rest, depth + 1);
      if (inner) return nestedForm(relation, inner, link);
    }
  }
  return undefined;
}

/** For a key such as `manufacturer` on interfaces, which is a filter of their owner. */
function ownerAdvice(type: TypeModel, key: string): string | undefined {
  if (COMMON_KEY.test(splitKey(key).base)) return undefined;
  const forms = [...relationsOf(type).values()].flatMap((relation) => {
    const link = relation.links[0] as Link;
    const isOwner = !relation.toMany && type.fields.get(relation.name)?.nullable === false;
    return isOwner && farType(type, relation, link).filters.has(key) ? nestedForm(relation, `${key}: ...`, link) : [];
  });
  return forms.length > 0 ? `Use ${forms.join(' or ')}.` : undefined;
}

function spellingAdvice({ filters, fields, label }: TypeModel, key: string): string {
  if (filters.size === 0) return `${label} has no filters: read every row and test them yourself.`;
  if (key.startsWith('custom_field') && fields.has('custom_fields')) return 'Use cf_ and the name of the custom field.';
  if (/^(or|and|not)$/.test(key)) return `Use ${key.toUpperCase()}.`;
  if (key === 'some' || key === 'none')
    return 'Only a relation to many rows takes some and none. Give the conditions without it.';
  const candidates = [...filters.values()]
    .filter(({ lookup }) => !lookup || key.includes('__'))
    .map((rule) => rule.key);
  const otherwise = fields.has(key)
    ? `Select ${key} and test it yourself.`
    : "None is spelt like it; the type's description lists them.";
  return nearestAdvice(key, candidates, 'filters', otherwise);
}
