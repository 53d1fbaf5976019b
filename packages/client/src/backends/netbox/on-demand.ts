// What loads on first use, so that a page which only counts or lists one page loads less.
export { withRemedies } from '../common/remedies.js';
export { CONNECTED } from './amend/connected.js';
export { amendEndpoints } from './amend/endpoints.js';
export { amendSites } from './amend/machine-sites.js';
export { checkPrefixTree } from './amend/prefix-tree.js';
export { checkTenantContexts } from './amend/tenant-contexts.js';
export { warnOfOneSided, warnOfProtocols } from './amend/warnings.js';
export { changelogs } from './methods/changelogs.js';
export { getRelated } from './methods/related.js';
export { utilization } from './methods/utilization.js';
export { readRelated } from './related/read.js';
export { routedRows, routeInWords } from './route/rows.js';
export { explainRejection } from './verify/rejections.js';
