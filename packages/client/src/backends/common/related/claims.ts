import { type Interval, meets, merged } from '../../../base/intervals.js';

export const MOST_NAMED = 3;

/**
 * A warning if something that is listed as free lies in one of `others`, which may have a claim on it. `others` is
 * undefined where the token may not view them.
 */
export function claimWarnings(
  listed: { readonly noun: string; readonly intervals: readonly Interval[] },
  kind: string,
  others: readonly (Interval & { readonly display: string })[] | undefined,
): string[] {
  if (!others) return [uncheckedWarning(listed.noun, kind)];
  const sorted = merged(listed.intervals);
  const names = [...new Set(others.filter((other) => meets(sorted, other)).map(({ display }) => display))];
  if (names.length === 0) return [];
  const more = names.length > MOST_NAMED ? ' and more' : '';
  return [`Some of these ${listed.noun} overlap ${kind}: ${names.slice(0, MOST_NAMED).join(', ')}${more}.`];
}

export function uncheckedWarning(noun: string, kind: string): string {
  return `These ${noun} could not be checked against ${kind}, which this token may not view.`;
}
