import type { Row } from '../../../../base/records.js';
import type { Column } from './columns.js';
import { doubt } from './read.js';

/** How many of REST's rows GraphQL reads again. */
const OVERLAP = 50;

export function overlapOf(sample: readonly Row[]): readonly Row[] {
  return sample.slice(-OVERLAP);
}

/**
 * Holds GraphQL's version of the rows that REST has given against them. The mapping is proved on a plain NetBox, and
 * this shows where a plugin, a setting or a proxy makes the two differ. Some of the rows may have been deleted since.
 */
export function checkOverlap(byRest: readonly Row[], byGraphql: readonly Row[], columns: readonly Column[]): void {
  const textOf = (row: Row): string =>
    JSON.stringify(
      columns.map(({ name, is, isKeyed }) => (is === 'nested' && !isKeyed ? (row[name] as Row | null)?.id : row[name])),
    );
  const expected = new Set(byRest.map(textOf));
  if (byGraphql.length * 2 < byRest.length || !byGraphql.every((row) => expected.has(textOf(row)))) {
    throw doubt("GraphQL's first rows differ from REST's.");
  }
}
