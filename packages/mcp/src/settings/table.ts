import { ADDRESS, CONNECTION } from '@netbox-ts/shared/settings/connection';
import { PRODUCTS, productNamedIn, variablesOf } from '@netbox-ts/shared/settings/product';
import { readSettings, type Table, type Values } from '@netbox-ts/shared/settings/read';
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
import { NetBoxError } from 'netbox-ts/live';

/** A second variable is the name that NetBox Labs' server has for the setting. `NAUTOBOT_` can stand for each `NETBOX_`. */
export const SETTINGS = {
  ...CONNECTION,
  /** The product that the API must be. The variables' names tell it; default: the one that answers at the start. */
  product: { names: [], kind: oneOf(PRODUCTS) },
  /** `rest` keeps large reads from going by GraphQL. `NETBOX_ROUTE`; default: `auto`. */
  route: { names: ADDRESS.route, kind: oneOf(['auto', 'rest']) },
  /** The API's address. `NETBOX_URL`. */
  url: { names: [...ADDRESS.url, '--netbox-url', '--nautobot-url'], kind: text },
  /** The token for stdio, or one that HTTP callers share. Without it each caller brings their own. `NETBOX_TOKEN`. */
  token: { names: [...ADDRESS.token, '--netbox-token', '--nautobot-token'], kind: text },
  /** Whether the API's certificate is checked. `NETBOX_VERIFY_SSL`; default: true. */
  verifyTls: { names: [...variablesOf('VERIFY_SSL'), 'VERIFY_SSL', '--verify-ssl'], kind: yesOrNo, default: true },
  /** The time limit of one request to the API. `NETBOX_TIMEOUT`; default: 60. */
  timeoutSeconds: { ...CONNECTION.timeoutSeconds, default: 60 },
  /** The name that clients are told. `MCP_SERVER_NAME`; default: the product's, such as `netbox`. */
  name: { names: ['MCP_SERVER_NAME', '--name'], kind: text, default: 'netbox' },
  /** `http` serves both `/mcp` and `/sse`. `MCP_TRANSPORT`; default: `stdio`. */
  transport: {
    names: ['MCP_TRANSPORT', 'TRANSPORT', '--transport'],
    kind: oneOf(['stdio', 'http'], { 'streamable-http': 'http', sse: 'http' }),
    default: 'stdio',
  },
  /** The address to listen on. `MCP_SERVER_HOST`; default: 127.0.0.1. */
  host: { names: ['MCP_SERVER_HOST', 'HOST', '--host'], kind: address, default: '127.0.0.1' },
  /** The port to listen on; 0 takes a free one. `MCP_SERVER_PORT`; default: 8000. */
  port: { names: ['MCP_SERVER_PORT', 'PORT', '--port'], kind: whole(0, 65_535), default: 8000 },
  /** The bearer token that callers must send to use the shared `token`. `MCP_AUTH_TOKEN`. */
  authToken: { names: ['MCP_AUTH_TOKEN', '--mcp-auth-token'], kind: bearer },
  /** The names by which callers reach the server, beside the loopback ones. `MCP_ALLOWED_HOSTS`. */
  allowedHosts: { names: ['MCP_ALLOWED_HOSTS', '--allowed-hosts'], kind: hostNames, default: [] },
  /** The web pages that may call the server; `*` is any. `CORS_ORIGINS`. */
  corsOrigins: { names: ['CORS_ORIGINS', '--cors-origins'], kind: origins, default: [] },
  /** `LOG_LEVEL`; default: `info`. */
  logLevel: {
    names: ['LOG_LEVEL', '--log-level'],
    kind: oneOf(['debug', 'info', 'warning', 'error'], { warn: 'warning', critical: 'error' }),
    default: 'info',
  },
  /** `LOG_FORMAT`; default: `text`. */
  logFormat: { names: ['LOG_FORMAT', '--log-format'], kind: oneOf(['text', 'json']), default: 'text' },
  /** How long a caller's client is kept. `MCP_CLIENT_TTL`; default: 3,600. */
  clientTtlSeconds: { names: ['MCP_CLIENT_TTL'], kind: seconds(0.001), default: 3600 },
  /** How many callers' clients are kept. `MCP_CLIENT_CACHE_SIZE`; default: 100. */
  clientCacheSize: { names: ['MCP_CLIENT_CACHE_SIZE'], kind: whole(1, 100_000), default: 100 },
  /** The age at which the schemas are refreshed in the background. `MCP_SCHEMA_CACHE_TTL`; default: 3,600. */
  schemaTtlSeconds: { names: ['MCP_SCHEMA_CACHE_TTL'], kind: seconds(0.001), default: 3600 },
  /** How long a verified token is trusted; 0 verifies every request. `MCP_AUTH_CACHE_TTL`; default: 300. */
  authTtlSeconds: { names: ['MCP_AUTH_CACHE_TTL'], kind: seconds(0), default: 300 },
  /** Fields in a GraphQL query that runs without `confirm`. `MAX_FIELDS`; default: 100. */
  maxFields: { names: ['MAX_FIELDS'], kind: whole(1, 100_000), default: 100 },
  /** Levels in a GraphQL query that runs without `confirm`. `MAX_DEPTH`; default: 5. */
  maxDepth: { names: ['MAX_DEPTH'], kind: whole(1, 100), default: 5 },
  /** Rows in a GraphQL root list, and in a nested one that has a limit. `MAX_GRAPHQL_LIMIT`; default: 250. */
  maxGraphqlLimit: { names: ['MAX_GRAPHQL_LIMIT'], kind: whole(1), default: 250 },
  /** Rows in one REST request; 0 is unlimited. `MAX_REST_LIMIT`; default: 250. */
  maxRestLimit: { names: ['MAX_REST_LIMIT'], kind: whole(0), default: 250 },
  /** REST pages in one tool call; 0 is unlimited. `MAX_PAGE_LIMIT`; default: 5. */
  maxPages: { names: ['MAX_PAGE_LIMIT'], kind: whole(0), default: 5 },
  /** Rows that one call may read for its joins, totals or script. `MAX_ROWS_PER_CALL`; default: 250,000. */
  maxRowsPerCall: { names: ['MAX_ROWS_PER_CALL'], kind: whole(1), default: 250_000 },
  /** Whether `netbox_run` is offered, which runs scripts in a sandbox. `MCP_CODE_MODE`; default: false. */
  codeMode: { names: ['MCP_CODE_MODE'], kind: yesOrNo, default: false },
  /** The time limit of one script, its reads included. `MCP_CODE_TIMEOUT`; default: 30. */
  codeTimeoutSeconds: { names: ['MCP_CODE_TIMEOUT'], kind: seconds(0.001), default: 30 },
  /** The memory of one script. `MCP_CODE_MEMORY_MB`; default: 256. */
  codeMemoryMb: { names: ['MCP_CODE_MEMORY_MB'], kind: whole(32, 2048), default: 256 },
  /** Scripts that may run at once, for all callers together. `MCP_CODE_CONCURRENCY`; default: 4. */
  codeConcurrency: { names: ['MCP_CODE_CONCURRENCY'], kind: whole(1, 1000), default: 4 },
  /** The size of one tool result. `MAX_RESPONSE_KB`; default: 1,024. */
  maxResponseKb: { names: ['MAX_RESPONSE_KB'], kind: whole(1, 102_400), default: 1024 },
  /** Requests to the API under way for one token; more wait. `MAX_CONCURRENT_REQUESTS_PER_USER`; default: 5. */
  maxConcurrentRequestsPerUser: { names: ['MAX_CONCURRENT_REQUESTS_PER_USER'], kind: whole(1), default: 5 },
  /** Whether keys, passwords and other secrets are hidden. `MCP_REDACT_SECRETS`; default: true. */
  redactSecrets: { names: ['MCP_REDACT_SECRETS'], kind: yesOrNo, default: true },
} satisfies Table;

/** How the MCP server runs. Each option names the variable that sets it for `netbox-ts mcp`. */
export interface McpOptions extends Values<typeof SETTINGS> {}

/**
 * Reads options from sets of variables, such as `process.env`; an earlier set wins. Names may be in any case, and a
 * blank value counts as unset. Fails with `invalid_config`, naming every bad variable, or if they name two products.
 */
export function readMcpOptions(...sources: Readonly<Record<string, unknown>>[]): McpOptions {
  const product = productNamedIn(SETTINGS, sources);
  const options = readSettings(SETTINGS, sources);
  const { url, token, transport } = options;
  if (token !== undefined) checkTokenServer(sources);
  // That variable is the Nautobot MCP Server's, which has no token of its own and serves HTTP.
  const { base } = readSettings({ base: { names: ['NAUTOBOT_BASE_URL'], kind: text } }, sources);
  const isForHttp = base !== undefined && base === url && token === undefined && transport === undefined;
  return { ...options, ...(product && (url || token) && { product }), ...(isForHttp && { transport: 'http' }) };
}

/** NAUTOBOT_TOKEN is for the server that the variables name, so a flag must not take it to another. */
function checkTokenServer(sources: readonly Readonly<Record<string, unknown>>[]): void {
  const table = {
    asked: { names: ['--nautobot-url'], kind: text },
    own: { names: ['NAUTOBOT_URL', 'NAUTOBOT_BASE_URL'], kind: text },
    givenToken: { names: ['--nautobot-token'], kind: text },
  };
  const { asked, own, givenToken } = readSettings(table, sources);
  const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : url);
  if (!asked || !own || givenToken || originOf(asked) === originOf(own)) return;
  throw new NetBoxError(
    'invalid_config',
    'NAUTOBOT_TOKEN is for another server than --nautobot-url names. Set NAUTOBOT_URL and NAUTOBOT_TOKEN for that one, or give --nautobot-token too.',
  );
}
