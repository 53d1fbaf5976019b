// Nautobot's own methods load on first use.
export { changelogs } from './changelogs.js';
export { getRelated } from './related.js';
export { status } from './status.js';
export { utilization } from './utilization.js';
