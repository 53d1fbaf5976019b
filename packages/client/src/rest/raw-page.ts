import { NetBoxError } from '../errors/netbox-error.js';
import type { Row } from './list-read.js';

/** One page as NetBox sent it. Its `next` link is reduced to a flag, so that nothing can follow it. */
export interface RawPage {
  /** Null under the cursor of NetBox 4.6 and later. */
  count: number | null;
  results: Row[];
  hasNext: boolean;
}

export function pageOf(answer: unknown, url: string): RawPage {
  const { count, results, next } = isRow(answer) ? answer : ({} as Row);
  const hasCount = count === null || (Number.isSafeInteger(count) && (count as number) >= 0);
  if (!hasCount || !Array.isArray(results) || !results.every(isRow) || !(next === null || typeof next === 'string')) {
    throw new NetBoxError('invalid_response', `GET ${url} was answered with JSON that is not a page of a NetBox list.`);
  }
  return { count: count as number | null, results, hasNext: next !== null };
}

export function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
