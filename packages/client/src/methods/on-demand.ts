// The methods that load on their first call, so that a page which only lists and counts loads less.
export { changelogs } from './changelogs.js';
export { describe } from './describe.js';
export { groupBy } from './group-by.js';
export { relatedMethod } from './related.js';
export { search } from './search.js';
export { utilization } from './utilization.js';
