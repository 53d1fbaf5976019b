// Nautobot's own methods load on first use.
export { openWatch as watch } from '../../common/watch/open.js';
export { impact, topology } from '../cabling/methods.js';
export { changelogs, changes } from './changelogs.js';
export { getRelated } from './related.js';
export { status } from './status.js';
export { utilization } from './utilization.js';
