import { CONNECTION } from '@netbox-ts/shared/settings/connection';
import type { Setting } from '@netbox-ts/shared/settings/read';
import {
  address,
  bearer,
  hostNames,
  oneOf,
  origins,
  seconds,
  text,
  whole,
  yesOrNo,
} from '@netbox-ts/shared/settings/values';
import type { McpOptions } from './options.js';

type Table = { readonly [Key in keyof McpOptions]-?: Setting<NonNullable<McpOptions[Key]>> };

/** A second variable is the name that NetBox Labs' server has for the setting. */
export const SETTINGS = {
  ...CONNECTION,
  route: { names: ['NETBOX_ROUTE'], kind: oneOf(['auto', 'rest']) },
  url: { names: ['NETBOX_URL', '--netbox-url'], kind: text },
  token: { names: ['NETBOX_TOKEN', '--netbox-token'], kind: text },
  verifyTls: { names: ['NETBOX_VERIFY_SSL', 'VERIFY_SSL', '--verify-ssl'], kind: yesOrNo, default: true },
  timeoutSeconds: { ...CONNECTION.timeoutSeconds, default: 60 },
  name: { names: ['MCP_SERVER_NAME', '--name'], kind: text, default: 'netbox' },
  transport: {
    names: ['MCP_TRANSPORT', 'TRANSPORT', '--transport'],
    kind: oneOf(['stdio', 'http'], { 'streamable-http': 'http', sse: 'http' }),
    default: 'stdio',
  },
  host: { names: ['MCP_SERVER_HOST', 'HOST', '--host'], kind: address, default: '127.0.0.1' },
  port: { names: ['MCP_SERVER_PORT', 'PORT', '--port'], kind: whole(0, 65_535), default: 8000 },
  authToken: { names: ['MCP_AUTH_TOKEN', '--mcp-auth-token'], kind: bearer },
  allowedHosts: { names: ['MCP_ALLOWED_HOSTS', '--allowed-hosts'], kind: hostNames, default: [] },
  corsOrigins: { names: ['CORS_ORIGINS', '--cors-origins'], kind: origins, default: [] },
  logLevel: {
    names: ['LOG_LEVEL', '--log-level'],
    kind: oneOf(['debug', 'info', 'warning', 'error'], { warn: 'warning', critical: 'error' }),
    default: 'info',
  },
  logFormat: { names: ['LOG_FORMAT', '--log-format'], kind: oneOf(['text', 'json']), default: 'text' },
  clientTtlSeconds: { names: ['MCP_CLIENT_TTL'], kind: seconds(0.001), default: 3600 },
  clientCacheSize: { names: ['MCP_CLIENT_CACHE_SIZE'], kind: whole(1, 100_000), default: 100 },
  schemaTtlSeconds: { names: ['MCP_SCHEMA_CACHE_TTL'], kind: seconds(0.001), default: 3600 },
  authTtlSeconds: { names: ['MCP_AUTH_CACHE_TTL'], kind: seconds(0), default: 300 },
  maxFields: { names: ['MAX_FIELDS'], kind: whole(1, 100_000), default: 100 },
  maxDepth: { names: ['MAX_DEPTH'], kind: whole(1, 100), default: 5 },
  maxGraphqlLimit: { names: ['MAX_GRAPHQL_LIMIT'], kind: whole(1), default: 250 },
  maxRestLimit: { names: ['MAX_REST_LIMIT'], kind: whole(0), default: 250 },
  maxPages: { names: ['MAX_PAGE_LIMIT'], kind: whole(0), default: 5 },
  maxRowsPerCall: { names: ['MAX_ROWS_PER_CALL'], kind: whole(1), default: 250_000 },
  codeMode: { names: ['MCP_CODE_MODE'], kind: yesOrNo, default: false },
  codeTimeoutSeconds: { names: ['MCP_CODE_TIMEOUT'], kind: seconds(0.001), default: 30 },
  codeMemoryMb: { names: ['MCP_CODE_MEMORY_MB'], kind: whole(32, 2048), default: 256 },
  codeConcurrency: { names: ['MCP_CODE_CONCURRENCY'], kind: whole(1, 1000), default: 4 },
  maxResponseKb: { names: ['MAX_RESPONSE_KB'], kind: whole(1, 102_400), default: 1024 },
  maxConcurrentRequestsPerUser: { names: ['MAX_CONCURRENT_REQUESTS_PER_USER'], kind: whole(1), default: 5 },
  redactSecrets: { names: ['MCP_REDACT_SECRETS'], kind: yesOrNo, default: true },
} satisfies Table;
