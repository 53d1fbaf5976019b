import type { VersionRange } from '../version.js';

/**
 * How a release's lists can be read in the order of ids.
 *
 * - `snapshot`: lists have no cap, no cursor and no bounds on ids, and a filter takes one bare id or choice.
 * - `cursor`: lists are capped and have a cursor, and ids and choices take lookups.
 */
export type Paging = 'snapshot' | 'cursor';

export const HAS_CURSOR: VersionRange = { since: '4.5.2' };

/** Here GraphQL fetches a related object once for every row in the table that shares it, so REST is cheaper. */
export const SLOW_RELATIONS: VersionRange = { since: '4.5.5', until: '4.6.8' };

/** Before this release GraphQL runs a query for each row's generic relation, which is slower than REST. */
export const GENERIC_PREFETCHED: VersionRange = { since: '4.6.8' };
