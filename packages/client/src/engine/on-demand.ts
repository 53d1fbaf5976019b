// What loads on first use, so that a page whose reads have no WHERE loads less.
export { checkWhere } from '../query/where/check.js';
export { judgedRows } from './where.js';
