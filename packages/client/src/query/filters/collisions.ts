import { isNegated, splitKey } from '@netbox-ts/catalog';
import type { Issue } from '../../base/netbox-error.js';
import type { Term } from '../query.js';
import { sentAs } from './term.js';

/** NetBox joins the values of one parameter with OR, so two conditions may share one only if both exclude. */
export function sharedKeys(terms: readonly Term[]): string[] {
  const seen = new Set<string>();
  const keys = terms.flatMap((term) =>
    sentAs(term).flatMap(({ key }) =>
      seen.size === seen.add(key).size && (term.rule.oneAtATime || !isNegated(splitKey(key).lookup)) ? key : [],
    ),
  );
  return [...new Set(keys)];
}

export function collisionIssues(terms: readonly Term[]): Issue[] {
  return sharedKeys(terms).map((key) => ({
    key,
    reason: 'Two conditions are sent as this parameter, and the server would apply either instead of both.',
    fix: 'Keep one of them.',
  }));
}
