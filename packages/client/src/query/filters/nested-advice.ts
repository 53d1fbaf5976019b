import {
  ANY,
  ANY_KEYS,
  advice,
  type Condition,
  condition,
  type FilterRule,
  idiom,
  isNegated,
  joined,
  type Link,
  positiveKey,
  type Refusal,
  type Relation,
  relationsOf,
  splitKey,
  type Text,
  type TypeModel,
} from '@netbox-ts/catalog';
import { farType, nestedForm } from '../relations.js';

/** Django's lookups, and other guesses, with NetBox's suffix for each. */
export const SUFFIXES = new Map(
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
const DEEPEST_ADVICE = 4;
/** Most types have these, so another type's would not be what was meant. */
const COMMON_KEY = /^(name|slug|description|status|q|tag|tag_id|created|last_updated|comments)$/;

/** The join that stands for the filter `name`, with a condition on the objects that it names. */
export function nestedWay(type: TypeModel, name: string, inner: Condition): Condition | undefined {
  const way = wayTo(type, name);
  return way ? along(way, inner) : acrossTypes(type, name, inner);
}

function acrossTypes({ label, model }: TypeModel, name: string, inner: Condition): Condition | undefined {
  return model.dialect.acrossTypes?.(label, name, inner);
}

/** A filter that names another object takes only whole names. Parts of one go on the far type's own filter. */
export function partAdvice(type: TypeModel, rule: FilterRule, suffix: string): Text {
  const { base, target } = rule;
  const farKey = `${target?.by}${suffix}`;
  if (!target || !type.model.type(target.type)?.filters.has(farKey)) return '';
  const nested = nestedAdvice(type, `${base}__${farKey}`);
  return nested ? advice` Or use ${condition(nested)}.` : '';
}

/** For `site__name`, `device.site.slug` and `site_name`: the nested form, and NetBox's own filter where it has one. */
export function traversalAdvice(type: TypeModel, key: string): Text | undefined {
  const [head = '', ...rest] = key.split(/__|\./);
  const [byName, byId] = [type.filters.get(head), type.filters.get(`${head}_id`)];
  const nested = nestedAdvice(type, key.replaceAll('.', '__'));
  if (rest.length === 0) return nested && advice`Use ${condition(nested)}.`;
  const intro = `${type.model.dialect.name} does not follow relations in filters.`;
  const idKey = byId?.key ?? (byName?.kind === 'id' ? head : undefined);
  if (rest.join() === 'id' && idKey) return `${intro} Use ${idKey}.`;
  const steps = (byId ?? byName)?.target && relationsAdvice(type);
  // A negation is no plain list of names or ids.
  if (positiveOf(key) !== key)
    return nested ? advice`${intro} Use ${condition(nested)}.` : steps && advice`${intro} ${steps}`;
  // `device__site__slug` on interfaces is their own `site`. Elsewhere a filter of that name can mean something else.
  const [owner, next, more] = wayTo(type, rest[0] as string) ?? [];
  const isShortcut = rest.length === 2 && owner?.relation.name === head && next && !more;
  const direct = rest.length === 1 ? byName : isShortcut ? type.filters.get(rest[0] as string) : undefined;
  const own = direct?.kind === 'reference' && `Use ${direct.key} with the ${direct.target?.by ?? 'name'}.`;
  const forms = [nested ? advice`Use ${condition(nested)}.` : steps, own].filter(Boolean);
  return forms.length > 0 ? advice`${intro} ${joined(forms, ' Or: ')}` : undefined;
}

/** For a filter that was given an object, and is not a relation of this type itself. */
export function objectAdvice(type: TypeModel, rule: FilterRule): Refusal | undefined {
  if (!rule.target) return undefined;
  const nested = nestedWay(type, rule.base, ANY_KEYS);
  const fix = nested ? advice`Use ${condition(nested)}.` : relationsAdvice(type);
  return { reason: `It is a filter of ${type.model.dialect.name}'s own, and not a relation of ${type.label}.`, fix };
}

/** For a key such as `manufacturer` on interfaces, which is a filter of their owner. */
export function ownerAdvice(type: TypeModel, key: string): Text | undefined {
  if (COMMON_KEY.test(splitKey(key).base)) return undefined;
  const forms = ownersOf(type).flatMap((step) =>
    step.far.filters.has(key) ? condition(along([step], { [key]: ANY })) : [],
  );
  return forms.length > 0 ? advice`Use ${joined(forms, ' or ')}.` : undefined;
}

function relationsAdvice({ label }: TypeModel): Text {
  return advice`Nest the condition in a relation of ${label}; ${idiom('description', "the type's description")} lists them.`;
}

/** `name__ic` for `name__nic`. */
function positiveOf(key: string): string {
  const { base, lookup } = splitKey(key);
  const known = SUFFIXES.get(lookup)?.slice('__'.length) ?? lookup;
  return isNegated(known) ? positiveKey({ base, lookup: known }) : key;
}

/**
 * The nested form of a key that joins the names of relations and of a filter with underscores. A negation goes outside:
 * inside, it would drop the rows without a relation, and keep those that have another tag or an ancestor that meets it.
 */
function nestedAdvice(type: TypeModel, key: string): Condition | undefined {
  const positive = positiveOf(key);
  const form = positiveForm(type, positive, 0);
  return form && positive !== key ? { NOT: form } : form;
}

function positiveForm(type: TypeModel, key: string, depth: number): Condition | undefined {
  if (depth >= DEEPEST_ADVICE) return undefined;
  const head = key.split('__')[0] as string;
  const ways = [...relationsOf(type).values()].flatMap((relation) => {
    const starts = key.startsWith(`${relation.name}_`);
    return starts ? relation.links.map((link) => ({ name: relation.name, way: [stepOf(type, relation, link)] })) : [];
  });
  const further = ways.length === 0 && type.filters.get(head)?.target && wayTo(type, head);
  for (const { name, way } of further ? [{ name: head, way: further }] : ways) {
    const { far } = way.at(-1) as Step;
    const inner = farForm(far, key.slice(name.length), depth);
    if (inner) return along(way, inner);
  }
  const named = acrossTypes(type, head, {}) && type.model.type(type.filters.get(head)?.target?.type ?? '');
  const inner = named && farForm(named, key.slice(head.length), depth);
  return inner && acrossTypes(type, head, inner);
}

/** What is left of a key after a relation's name, as a condition of the far type. */
function farForm(far: TypeModel, left: string, depth: number): Condition | undefined {
  const rest = left.replace(/^__?/, '');
  const { base, lookup } = splitKey(rest);
  const spelt = [rest, base + (lookup === 'in' ? '' : (SUFFIXES.get(lookup) ?? '?'))].find((each) =>
    far.filters.has(each),
  );
  return spelt ? { [spelt]: ANY } : positiveForm(far, rest, depth + 1);
}

interface Step {
  readonly relation: Relation;
  readonly link: Link;
  readonly far: TypeModel;
}

function stepOf(type: TypeModel, relation: Relation, link = relation.links[0] as Link): Step {
  return { relation, link, far: farType(type, relation, link) };
}

/** The relations that every row has one of, such as an interface's device. */
function ownersOf(type: TypeModel): Step[] {
  const owners = [...relationsOf(type).values()].filter(
    ({ name, toMany, typeField }) => !toMany && !typeField && type.fields.get(name)?.nullable === false,
  );
  return owners.map((relation) => stepOf(type, relation));
}

/** The relations that lead to what the filter `name` is about: `tags` for `tag`, or a device's site and then its `region`. */
function wayTo(type: TypeModel, name: string, depth = 0): Step[] | undefined {
  const relations = relationsOf(type);
  const relation = relations.get(name) ?? (depth === 0 ? relations.get(`${name}s`) : undefined);
  if (relation) return relation.typeField || relation.direction === 'backward' ? undefined : [stepOf(type, relation)];
  for (const owner of depth < 2 ? ownersOf(type) : []) {
    const rest = owner.far.filters.has(name) && wayTo(owner.far, name, depth + 1);
    if (rest) return [owner, ...rest];
  }
  return undefined;
}

function along(way: readonly Step[], inner: Condition): Condition {
  return way.reduceRight((form, { relation, link }) => nestedForm(relation, form, link), inner);
}
