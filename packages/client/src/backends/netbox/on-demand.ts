// What loads on first use, so that a page which only counts or lists one page loads less.
export { amendEndpoints, warnOfConnectedFilter } from './amend/endpoints.js';
export { checkPrefixTree } from './amend/prefix-tree.js';
export { warnOfProtocols } from './amend/services.js';
export { checkTenantContexts } from './amend/tenant-contexts.js';
export { changelogs } from './methods/changelogs.js';
export { getRelated } from './methods/related.js';
export { utilization } from './methods/utilization.js';
export { readRelated } from './related/read.js';
export { routedRows, routeInWords } from './route/rows.js';
export { explainRejection } from './verify/rejections.js';
