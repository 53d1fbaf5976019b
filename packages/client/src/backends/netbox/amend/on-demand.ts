// The amendments that load on first use, so that a page which reads none of their fields loads less.
export { amendEndpoints, warnOfConnectedFilter } from './endpoints.js';
export { checkPrefixTree } from './prefix-tree.js';
export { warnOfProtocols } from './services.js';
export { checkTenantContexts } from './tenant-contexts.js';
