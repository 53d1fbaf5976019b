import { compareNumbers } from '../../../base/intervals.js';
import type { Issue } from '../../../base/netbox-error.js';
import { show } from '../../../base/show.js';
import type { AddressCount, Figure } from '../../../methods/types/utilization.js';
import { sortField } from '../../../query/query.js';

const FIGURES: readonly (keyof Figure)[] = ['percent', 'used', 'size', 'free'];

export function rankingIssues(terms: readonly unknown[], minPercent: unknown): Issue[] {
  const issues = terms
    .filter((term) => typeof term !== 'string' || !FIGURES.includes(sortField(term) as keyof Figure))
    .map((term) => ({
      key: 'ordering',
      reason: `${show(term)} is not a figure of the answer.`,
      fix: `Use ${FIGURES.join(', ')}, with - for descending.`,
    }));
  if (minPercent === undefined || (Number.isFinite(minPercent) && (minPercent as number) >= 0)) return issues;
  const reason = `${show(minPercent)} is not a number from 0.`;
  return [...issues, { key: 'minPercent', reason, fix: 'Give one such as 80, or leave it out.' }];
}

/** Compares by the terms, and then puts the fullest first. */
export function byFigures(terms: readonly string[]): (a: Figure, b: Figure) => number {
  const keys = [...terms, '-percent'].map(
    (term) => [sortField(term) as keyof Figure, term[0] === '-' ? -1 : 1] as const,
  );
  return (a, b) => keys.reduce((order, [name, direction]) => order || direction * compareAmounts(a[name], b[name]), 0);
}

function compareAmounts(a: AddressCount, b: AddressCount): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : compareNumbers(BigInt(a), BigInt(b));
}
