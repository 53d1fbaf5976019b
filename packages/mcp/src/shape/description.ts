import type { Row } from '@netbox-ts/client/base/records';
import type { FilterDescription, TypeDescription } from 'netbox-ts/live';
import { isEmpty, pick } from './record.js';

/** A type's description in few tokens: names that work alike share a line. */
export function compactDescription(type: TypeDescription): Row {
  const choicesOfFilters = new Set(type.filters.filter(({ choices }) => choices?.length).map(({ name }) => name));
  const description = {
    object_type: type.objectType,
    fields: linesOf(type.fields, ({ name, kind, target, choices }) => {
      if (target) return kind === 'list' ? `list of ${target}` : target;
      return choices?.length && !choicesOfFilters.has(name) ? choices.join('|') : kind;
    }),
    not_sortable: type.fields.flatMap(({ name, sortable }) => (sortable ? [] : name)).join(', '),
    filters: linesOf(type.filters, filterText),
    refused_filters: linesOf(type.refused, ({ fix }) => fix),
    custom_fields: type.customFields.map(({ name, type: kind, choices, target, filters }) =>
      pick({ name, type: kind, choices, target, filters: filters.join(', ') }, (value) => !isEmpty(value)),
    ),
    related: type.related,
  };
  return pick(description, (value) => !isEmpty(value));
}

function filterText({ kind, target, choices, takesList, takesNull, lookups, note }: FilterDescription): string {
  const value = target ? `${target.by} of ${target.type}` : choices?.length ? choices.join('|') : kind;
  const suffixes = lookups.map((lookup) => `__${lookup}`).join(' ');
  return [value, !takesList && 'one value', takesNull && 'or "null"', suffixes, note].filter(Boolean).join('; ');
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
