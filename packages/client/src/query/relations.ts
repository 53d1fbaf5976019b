import {
  ANY_KEYS,
  advice,
  type Condition,
  condition,
  farLabel,
  idiom,
  type Link,
  type Refusal,
  type Relation,
  type TypeModel,
} from '@netbox-ts/catalog';
import { nearestAdvice } from '../base/nearest.js';
import { type Id, isRecord, type Row } from '../base/records.js';
import { bare, changed, type Query } from './query.js';
import type { Position } from './scope.js';

const MOST_TYPES_SHOWN = 10;

export function farType({ model }: TypeModel, relation: Relation, link: Link): TypeModel {
  return model.type(farLabel(relation, link)) as TypeModel;
}

/** The links of a relation to several types that the keys of `given` name. */
export function linksNamed(
  type: TypeModel,
  relation: Relation,
  given: Row,
  { scope, path }: Position,
): { link: Link; key: string }[] {
  return Object.keys(given).flatMap((key) => {
    const link = relation.links.find(({ target }) => target === type.model.type(key)?.label);
    if (link) return { link, key };
    if (scope.isFull) return [];
    const labels = relation.links.map(({ target }) => target);
    const fix =
      labels.length > MOST_TYPES_SHOWN
        ? nearestAdvice(key, labels, '', "Key it by a label, such as 'dcim.site'.")
        : `Key it by ${labels.join(' or ')}.`;
    scope.add(path, { key: key.slice(0, 100), reason: `${relation.name} leads to no such object type.`, fix });
    return [];
  });
}

/** How to write a condition on a relation, for one that was written otherwise. */
export function relationAdvice(type: TypeModel, relation: Relation): Refusal {
  const { name, toMany, typeField, links } = relation;
  if (toMany) {
    const inner = typeField ? { [String(links[0]?.target)]: ANY_KEYS } : ANY_KEYS;
    const [some, none] = [condition({ [name]: { some: inner } }), condition({ [name]: { none: inner } })];
    const fix = advice`Use ${some} or ${none}${idiom('anyRow', '; an empty object stands for any row')}.`;
    return { reason: `It is a relation to many rows, and not a filter that ${type.model.dialect.name} knows.`, fix };
  }
  const byId = type.filters.get(`${name}_id`) && !typeField ? `, or ${name}_id with the id` : '';
  // Naming only one of several types would keep the rows that have another.
  const any = Object.fromEntries(typeField ? links.map(({ target }) => [target, {}]) : []);
  const unset =
    links.length > MOST_TYPES_SHOWN ? '' : advice` For rows without one, use ${condition({ NOT: { [name]: any } })}.`;
  return {
    reason: `It is a relation${typeField ? ' to several types' : ''}, and not a filter that ${type.model.dialect.name} knows.`,
    fix: advice`Use ${condition(nestedForm(relation, ANY_KEYS, links[0]))}${byId}.${unset}`,
  };
}

/** `site: { name: ... }`, and its like for the other kinds of relation. */
export function nestedForm({ name, toMany, typeField }: Relation, inner: Condition, link: Link | undefined): Condition {
  const keyed = typeField ? { [String(link?.target)]: inner } : inner;
  return { [name]: toMany ? { some: keyed } : keyed };
}

/** The ids that a row of the link's holder names through it. A derived link needs the engine's `linkedIn`. */
export function linkedIds(row: Row, { field, custom, typeField, target }: Link): Id[] {
  if (typeField && row[typeField] !== target) return [];
  const value = custom ? (row[field] as Row | undefined)?.[custom] : row[field];
  return [value ?? []].flat().map((item) => (isRecord(item) ? item.id : item) as Id);
}

/** The fields that {@link linkedIds} needs. */
export function linkFields({ field, typeField, derived }: Link): string[] {
  if (derived) return derived.is === 'container' ? [...derived.from, derived.space] : ['parent'];
  return typeField ? [typeField, field] : [field];
}

/** The same rows with only these fields, for one who looks up their links among rows that the token may view. */
export function visibleLinksOf(query: Query, fields: readonly string[]): Query {
  return changed(bare(query, fields), { visibleLinks: true });
}

/** The field that names a row of the type, by which a relation to it sorts. */
export function namingField({ fields }: TypeModel): string {
  return ['name', 'model', 'cid', 'address', 'prefix', 'username', 'display'].find((name) => fields.has(name)) ?? 'id';
}
