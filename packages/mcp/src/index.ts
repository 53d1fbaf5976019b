export type { McpOptions } from './settings/options.js';
export { readMcpOptions } from './settings/read.js';
export { type RunningMcpServer, startMcpServer } from './start.js';
