import type { VersionRange } from '../version.js';

/**
 * How a release's lists can be read in the order of ids.
 *
 * - `snapshot`: lists have no cap, no cursor and no bounds on ids, and a filter takes one bare id or choice.
 * - `cursor`: lists are capped and have a cursor, and ids and choices take lookups.
 */
export type Paging = 'snapshot' | 'cursor';

/**
 * The releases on which the mapping is proved. `test/live/route/sweep.test.ts` has passed on the first and the last of
 * each range. Run it on a new release before adding that one.
 */
export const PROVED_RELEASES: readonly (VersionRange & { readonly paging: Paging })[] = [
  { since: '4.3.3', until: '4.4.11', paging: 'snapshot' },
  { since: '4.5.10', until: '4.6.9', paging: 'cursor' },
  { since: '4.7.3', until: '4.7.4', paging: 'cursor' },
];

/** Here GraphQL fetches a related object once for every row in the table that shares it, so REST is cheaper. */
export const SLOW_RELATIONS: VersionRange = { since: '4.5.5', until: '4.6.8' };

/** Before this release GraphQL runs a query for each row's generic relation, which is slower than REST. */
export const GENERIC_PREFETCHED: VersionRange = { since: '4.6.8' };
