const MOST_NAMED = 10;

/** Names the objects that a warning is about. The id tells apart equal prefixes, and racks of the same name. */
export function namesOf(rows: readonly { readonly id?: unknown; readonly display?: unknown }[]): string {
  const names = rows.slice(0, MOST_NAMED).map(({ id, display }) => `${display} (id ${id})`);
  return `${names.join(', ')}${rows.length > MOST_NAMED ? ` and ${rows.length - MOST_NAMED} more` : ''}`;
}
