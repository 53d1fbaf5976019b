export { type McpOptions, readMcpOptions } from './settings/table.js';
export { type RunningMcpServer, startMcpServer } from './start.js';
