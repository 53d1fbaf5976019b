import { type Row, withoutEmpty } from '@netbox-ts/client/base/records';
import type {
  FieldDescription,
  FilterDescription,
  Product,
  RelationDescription,
  TypeDescription,
} from 'netbox-ts/live';

/** A short description counts the choices or types of a longer list. A refusal names the nearest ones anyway. */
const MOST_LISTED = 20;

/** What is needed to write a call: every name, and the values that it takes. */
export function shortDescription(type: TypeDescription, { idSuffix }: Product): Row {
  const isRelation = (name: string): boolean => type.relations.some((relation) => relation.name === name);
  const names = new Set(type.filters.map(({ name }) => name));
  const twins = new Set(
    type.filters.flatMap(({ name, target }) => (target && names.has(name + idSuffix) ? name + idSuffix : [])),
  );
  const filters = type.filters.filter(({ name }) => !twins.has(name));
  return withoutEmpty({
    object_type: type.objectType,
    fields: linesOf(
      type.fields.filter(({ name }) => !isRelation(name)),
      (field) => fieldText(field, type, MOST_LISTED),
    ),
    relations: linesOf(type.relations, (relation) => relationText(relation, MOST_LISTED)),
    filters: linesOf(filters, ({ name, kind, target, choices }) => {
      if (target) return `${target.by}${twins.has(name + idSuffix) ? `, or add ${idSuffix} for the id` : ''}`;
      return choices?.length ? listed(choices, MOST_LISTED) : kind;
    }),
    custom_fields: type.customFields.map(({ name, type: kind, choices = [] }) =>
      withoutEmpty({
        name,
        type: kind,
        choices: choices.length > MOST_LISTED ? listed(choices, MOST_LISTED) : choices,
      }),
    ),
    related: type.related,
    more: 'detail=true adds suffixes, notes, long lists and what is refused.',
  });
}

/** All that the client knows of a type. Names that work alike share a line. */
export function fullDescription(type: TypeDescription): Row {
  return withoutEmpty({
    object_type: type.objectType,
    fields: linesOf(type.fields, (field) => [fieldText(field, type), field.note].filter(Boolean).join('; ')),
    not_sortable: type.fields.flatMap(({ name, sortable }) => (sortable ? [] : name)).join(', '),
    relations: linesOf(type.relations, (relation) => relationText(relation)),
    filters: linesOf(type.filters, filterText),
    refused_filters: linesOf(type.refused, ({ fix }) => fix),
    custom_fields: type.customFields.map(({ name, type: kind, choices, target, filters, note }) =>
      withoutEmpty({ name, type: kind, choices, target, filters: filters.join(', '), note }),
    ),
    related: type.related,
  });
}

function fieldText({ name, kind, target, choices }: FieldDescription, type: TypeDescription, most?: number): string {
  if (target) return kind === 'list' ? `list of ${target}` : target;
  const isInFilters = type.filters.some((filter) => filter.name === name && filter.choices?.length);
  return choices?.length && !isInFilters ? listed(choices, most) : kind;
}

function relationText({ toMany, targets, typeField }: RelationDescription, most?: number): string {
  const far = listed(targets, most, 'types');
  return `${toMany ? 'list of ' : ''}${typeField ? `keyed by type, ${far}` : far}`;
}

function filterText({ kind, target, choices, takesList, takesNull, lookups, note }: FilterDescription): string {
  const value = target ? `${target.by} of ${target.type}` : choices?.length ? choices.join('|') : kind;
  const suffixes = lookups.map((lookup) => `__${lookup}`).join(' ');
  return [value, !takesList && 'one value', takesNull && 'or "null"', suffixes, note].filter(Boolean).join('; ');
}

function listed(values: readonly unknown[], most = Infinity, what = 'choices'): string {
  return values.length > most ? `${values.length} ${what}, such as ${values.slice(0, 3).join('|')}` : values.join('|');
}

export function linesOf<Item extends { name: string }>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): string[] {
  const groups = new Map<string, string[]>();
  for (const item of items) {
    const text = textOf(item);
    groups.set(text, [...(groups.get(text) ?? []), item.name]);
  }
  return [...groups].map(([text, names]) => `${names.join(', ')}: ${text}`);
}
