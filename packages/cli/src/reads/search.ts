import { quoted } from '../arguments/quoted.js';
import { cellText, plainValue } from '../output/cells.js';
import type { Row } from '../output/format.js';
import type { Read } from './read.js';
import { errorText } from './wording.js';

export interface SearchFlags {
  types?: string[];
  limit?: number;
  partial?: boolean;
}

const COLUMNS = ['object_type', 'id', 'display', 'parent', 'description'];

export async function search(
  read: Read,
  words: readonly string[],
  { types, limit, partial }: SearchFlags,
): Promise<void> {
  const { netbox, product, output, signal } = read;
  const text = words.join(' ');
  const objectTypes = types?.map(read.typeNamed);
  const answer = await netbox.search(text, { objectTypes, limit, partial, brief: product.hasBrief, signal });
  const pages = Object.entries(answer.results).flatMap(([type, page]) => (page ? [{ type, page }] : []));
  const rows = pages.flatMap(({ type, page }) => page.results.map((row) => found(type, row)));
  await read.names?.addTo(rows.map(({ parent }) => parent));
  for (const row of rows) row.parent = cellText(plainValue(row.parent, product.standsFor)) || null;
  await output.rows(rows, { columns: COLUMNS });
  for (const { type, page } of pages) {
    read.warnOf(page);
    if (page.nextOffset === null) continue;
    const all = `netbox-ts get ${type} q=${quoted(text)}`;
    output.say(`note: These are ${page.results.length} of ${page.count} in ${type}. For all: ${all}`);
  }
  for (const { objectType, error } of answer.failures)
    output.say(`warning: ${objectType} was not searched. ${errorText(error, 'arguments')}`);
}

/** An interface's name says little without its device. */
function found(type: string, { id, display, device, virtual_machine, description }: Row): Row {
  return { object_type: type, id, display, parent: device ?? virtual_machine, description: description ?? null };
}
