import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord } from '../../../base/records.js';
import { type Asker, readSide } from '../../common/side-query.js';
import { grouped } from '../../common/utilization/grouped.js';

/** The id in a link to another object, or null where it is unset. */
export function linkedId(link: unknown): string | null {
  return isRecord(link) ? String(link.id) : null;
}

/** Nautobot's links hold only an id, a type and a URL. This adds fields to them in place, where the token may see those. */
export async function fillLinks(asker: Asker, links: readonly unknown[], fields: readonly string[]): Promise<void> {
  const byType = grouped(links.filter(isRecord), ({ object_type }) => String(object_type));
  const reads = [...byType].map(async ([label, own]) => {
    const type = asker.type.model.type(label);
    if (!type) return;
    const chosen = ['id', ...fields.filter((field) => type.fields.has(field))];
    const rows = await orIfForbidden(readSide(asker, label, { id: [...new Set(own.map(linkedId))] }, chosen), []);
    const byId = new Map(rows.map((row) => [row.id, row]));
    for (const link of own) {
      const row = byId.get(link.id);
      if (row) for (const field of chosen) link[field] = row[field];
    }
  });
  await Promise.all(reads);
}
