// What loads on first use, so that a page whose reads have no paths loads less.
export { PATH_CHECKS } from '../query/path-checks.js';
export { derivedIds, insideOf } from './derived.js';
export { DottedFields, sortedRows } from './path-rows.js';
export { judgedRows } from './where.js';
