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

/** The entry with its note or its fix in the shell's spelling. */
function withAdvice<Entry extends { name: string; note?: string | undefined; fix?: string }>(entry: Entry): Entry {
  const { note, fix } = sourceOf(entry);
  return { ...entry, note: note && adviceText(note), fix: fix && adviceText(fix) };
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
    fields: type.fields
      .map(withAdvice)
      .map(({ name, kind, target, choices, sortable, note }) =>
        row(name, kind, target, listed(choices), sortable && 'sortable', note),
      ),
    filters: type.filters
      .map(withAdvice)
      .map(({ name, kind, target, choices, lookups, takesList, note }) =>
        row(
          name,
          kind,
          target && `${target.by} of ${target.type}`,
          listed(choices),
          lookups.map((lookup) => `__${lookup}`).join(' '),
          !takesList && 'one value',
          note,
        ),
      ),
    relations: type.relations.map(({ name, toMany, targets }) => row(name, toMany ? 'many' : 'one', listed(targets))),
    'custom-fields': type.customFields
      .map(withAdvice)
      .map(({ name, type: kind, target, choices, filters, note }) =>
        row(`cf_${name}`, kind, target, listed(choices), filters.length === 0 && 'no filter', note),
      ),
    refused: type.refused.map(withAdvice).map(({ name, reason, fix }) => row(name, 'filter', `${reason} ${fix}`)),
    related: type.related.map((name) => row(name, 'read', `netbox-ts related ${type.objectType} ID ${name}`)),
  };
}
