import { sourceOf } from '@netbox-ts/shared/reword';
import type { TypeDescription } from 'netbox-ts/core/public';
import type { Row } from '../output/format.js';
import { oneLine } from '../output/text.js';
import type { Part } from './commands.js';
import type { Read } from './read.js';
import { adviceText } from './wording.js';

const MOST_CHOICES_SHOWN = 12;

export async function describe(read: Read, type: string | undefined, part: Part | undefined): Promise<void> {
  const { netbox, output } = read;
  if (type === undefined) return output.rows(netbox.objectTypes().map((label) => ({ object_type: label })));
  const description = await read.netbox.describe(type, { signal: read.signal });
  if (!output.isFlat) {
    if (!part) return output.value(description);
    const items = description[part === 'custom-fields' ? 'customFields' : part];
    return output.rows(items.map((item) => (typeof item === 'string' ? { name: item } : { ...item })));
  }
  // One part on its own has room for every choice.
  const parts = partsOf(description, part || output.format === 'csv' ? Infinity : MOST_CHOICES_SHOWN);
  const layout = { columns: ['name', 'kind', 'details'], wrapped: ['details'] };
  if (part) return output.rows(parts[part], layout);
  if (output.format === 'csv')
    return output.rows(Object.entries(parts).flatMap(([name, rows]) => rows.map((row) => ({ part: name, ...row }))));
  await output.text(`${oneLine(`${description.objectType} at /api/${description.endpoint}/`)}\n`);
  for (const [name, rows] of Object.entries(parts)) {
    if (rows.length === 0) continue;
    await output.text(`\n${name.toUpperCase()}\n`);
    await output.rows(rows, layout);
  }
}

/** An entry's note in the shell's spelling. */
function noteOf(entry: { note?: string | undefined }): string {
  return adviceText(sourceOf(entry).note ?? '');
}

function partsOf(type: TypeDescription, mostChoices: number): Record<Part, Row[]> {
  const row = (name: string, kind: string, ...details: unknown[]): Row => ({
    name,
    kind,
    details: details.filter(Boolean).join('; '),
  });
  const listed = (items: readonly unknown[] = []): string =>
    items.slice(0, mostChoices).join(', ') +
    (items.length > mostChoices ? ` and ${items.length - mostChoices} more` : '');
  return {
    fields: type.fields.map((field) => {
      const { name, kind, target, choices, sortable } = field;
      return row(name, kind, target, listed(choices), sortable && 'sortable', noteOf(field));
    }),
    filters: type.filters.map((filter) => {
      const { name, kind, target, choices, lookups, takesList } = filter;
      const names = target && `${target.by} of ${target.type}`;
      const suffixes = lookups.map((lookup) => `__${lookup}`).join(' ');
      return row(name, kind, names, listed(choices), suffixes, !takesList && 'one value', noteOf(filter));
    }),
    relations: type.relations.map(({ name, toMany, targets }) => row(name, toMany ? 'many' : 'one', listed(targets))),
    'custom-fields': type.customFields.map((field) => {
      const { name, type: kind, target, choices, filters } = field;
      return row(`cf_${name}`, kind, target, listed(choices), filters.length === 0 && 'no filter', noteOf(field));
    }),
    refused: type.refused.map((each) => row(each.name, 'filter', `${each.reason} ${adviceText(sourceOf(each).fix)}`)),
    related: type.related.map((name) => row(name, 'read', `netbox-ts related ${type.objectType} ID ${name}`)),
  };
}
