// The methods that load on their first call, so that a page which only lists and counts loads less.
export { changelogs } from '../backends/netbox/methods/changelogs.js';
export { relatedMethod } from '../backends/netbox/methods/related.js';
export { utilization } from '../backends/netbox/methods/utilization.js';
export { describe } from './describe.js';
export { groupBy } from './group-by.js';
export { search } from './search.js';
