// The methods that load on their first call, so that a page which only lists and counts loads less.
export { describe } from './describe.js';
export { explain } from './explain.js';
export { groupBy } from './group-by.js';
export { search } from './search.js';
