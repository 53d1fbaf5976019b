// What loads on first use, so that a page whose reads have no joins, includes or paths loads less.
export { withReach } from '../plan/meaning.js';
export { PATH_CHECKS } from '../query/path-checks.js';
export { Includes } from './includes.js';
export { inOrderOf, sliceOfIds } from './order.js';
export { DottedFields, sortedRows } from './path-rows.js';
export { countByNegation, rowsWithNone, select, selectUndisturbed } from './select.js';
export { judgedRows } from './where.js';
