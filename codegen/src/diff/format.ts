import type { Changes, SchemaDiff } from './diff.js';

type Rows = [name: string, items: (string | number)[]][];

/** A diff as text for a terminal: first what would go wrong silently, then what else goes, then what comes. */
export function formatDiff({ product, from, to, differs, ignoredFilters, types, changes }: SchemaDiff): string {
  if (!differs) return `${product} ${from} and ${to} have the same object types, filters, fields and choices.\n`;
  const namesOf = (part: 'fields' | 'filters', side: keyof Changes): Rows =>
    Object.entries(changes).map(([label, change]) => [label, change[part][side]]);
  const choices = (side: keyof Changes): Rows =>
    Object.entries(changes).flatMap(([label, change]) =>
      change.choices.map((choice): Rows[0] => [`${label} ${choice.field}`, choice[side]]),
    );
  const broken = Object.entries(changes).map(([label, { filters }]): Rows[0] => [
    label,
    filters.removed.filter((key) => !ignoredFilters[label]?.includes(key)),
  ]);
  return [
    `${product} ${from} -> ${to}\n`,
    section(`Filters that ${to} would silently ignore`, Object.entries(ignoredFilters), withLookups),
    section(`Filters that ${to} would ${product === 'NetBox' ? '' : 'reject or '}answer wrongly`, broken, withLookups),
    section('Object types removed', [['', types.removed]]),
    section('Fields removed', namesOf('fields', 'removed')),
    section('Choices removed', choices('removed')),
    section('Object types added', [['', types.added]]),
    section('Fields added', namesOf('fields', 'added')),
    section('Choices added', choices('added')),
    section('Filters added', namesOf('filters', 'added'), withLookups),
  ].join('');
}

function section(title: string, all: Rows, shorten = (items: string[]): string[] => items): string {
  const rows = all.filter(([, items]) => items.length > 0);
  const total = rows.reduce((sum, [, items]) => sum + items.length, 0);
  const lines = rows.map(([name, items]) => `  ${name && `${name}: `}${shorten(items.map(String)).join(', ')}`);
  // Choices are the server's text, and must not steer a terminal.
  const shown = lines.map((line) => line.replace(/\p{Cc}/gu, '?'));
  return total === 0 ? '' : `\n${title} (${total})\n${shown.join('\n')}\n`;
}

/** `name__{ic,n}` for `name__ic` and `name__n`. */
function withLookups(keys: string[]): string[] {
  const groups = new Map<string, string[]>();
  for (const key of keys) {
    const [, stem = key, lookup = ''] = /^(.+__)(\w+)$/.exec(key) ?? [];
    groups.set(stem, [...(groups.get(stem) ?? []), lookup]);
  }
  return [...groups].map(([stem, lookups]) => stem + (lookups.length > 1 ? `{${lookups.join(',')}}` : lookups[0]));
}
