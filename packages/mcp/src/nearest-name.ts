import { distance } from 'fastest-levenshtein';

/** The names that are spelled most like `written`, between commas. */
export function nearestName(written: string, names: readonly string[], count = 1): string {
  const wanted = written.slice(0, 100).toLowerCase();
  return names
    .map((name) => ({ name, gap: distance(wanted, name.toLowerCase()) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, count)
    .map(({ name }) => name)
    .join(', ');
}
