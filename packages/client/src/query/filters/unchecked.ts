import type { Issue } from '../../base/netbox-error.js';
import { MOST_ISSUES } from '../../base/options.js';
import { isPlainObject } from '../../base/records.js';
import { show } from '../../base/show.js';
import { rawTerm, type Term } from '../query.js';

const OWNED_BY_THE_CLIENT = new Set(['limit', 'offset', 'ordering', 'fields', 'brief', 'omit', 'format', 'export']);

function ownedAdvice(key: string): string {
  return key === 'format' || key === 'export'
    ? 'Leave it out: the client reads only JSON rows.'
    : `Give ${key} among the options.`;
}

/** Raw parameters. Their names and meanings are the caller's business; only that they arrive is ours. */
export function checkUnchecked(unchecked: unknown): { terms: Term[]; issues: Issue[] } {
  const checked = { terms: [] as Term[], issues: [] as Issue[] };
  if (unchecked === undefined) return checked;
  if (!isPlainObject(unchecked)) {
    checked.issues.push({
      key: 'unchecked',
      reason: `${show(unchecked)} is not a plain object.`,
      fix: 'Give { key: value }.',
    });
    return checked;
  }
  for (const [key, given] of Object.entries(unchecked)) {
    if (checked.issues.length >= MOST_ISSUES) break;
    const values: unknown[] = Array.isArray(given) ? [...given] : [given];
    if (OWNED_BY_THE_CLIENT.has(key)) {
      checked.issues.push({
        key,
        reason: 'The client sets the paging and the shape of rows itself.',
        fix: ownedAdvice(key),
      });
    } else if (
      values.length === 0 ||
      !values.every((value) => ['string', 'number', 'boolean'].includes(typeof value))
    ) {
      checked.issues.push({
        key,
        reason: 'The value cannot be written into a URL.',
        fix: 'Give text, a number, a boolean or a list of them.',
      });
    } else {
      checked.terms.push(rawTerm(key, values));
    }
  }
  return checked;
}
