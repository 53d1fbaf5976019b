/** How the MCP server runs. Each option names the variable that sets it for `netbox-ts mcp`. */
export interface McpOptions {
  /** NetBox's address. `NETBOX_URL`. */
  url?: string | undefined;
  /** The token for stdio, or one that HTTP callers share. Without it each caller brings their own. `NETBOX_TOKEN`. */
  token?: string | undefined;
  /** Whether NetBox's certificate is checked. `NETBOX_VERIFY_SSL`; default: true. */
  verifyTls?: boolean | undefined;
  /** The path of a PEM file with the certificate authorities to trust. `NETBOX_CA_BUNDLE`. */
  caBundle?: string | undefined;
  /** The path of a PEM file with a client certificate. `NETBOX_CLIENT_CERT`. */
  clientCert?: string | undefined;
  /** The path of a PEM file with its private key. `NETBOX_CLIENT_KEY`; default: the certificate's file. */
  clientKey?: string | undefined;
  /** `rest` keeps large reads from going by GraphQL. `NETBOX_ROUTE`; default: `auto`. */
  route?: 'auto' | 'rest' | undefined;
  /** An HTTP proxy through which NetBox is reached. `NETBOX_PROXY`. */
  proxy?: string | undefined;
  /** Without `proxy`, the proxy for an `https://` NetBox. `HTTPS_PROXY`. */
  httpsProxy?: string | undefined;
  /** Without `proxy`, the proxy for an `http://` NetBox. `HTTP_PROXY`. */
  httpProxy?: string | undefined;
  /** The hosts and networks that are reached without those two, between commas. `NO_PROXY`. */
  noProxy?: string | undefined;
  /** Without `caBundle`, the path of a PEM file with authorities to trust beside the runtime's. `SSL_CERT_FILE`. */
  sslCertFile?: string | undefined;
  /** The time limit of one request to NetBox. `NETBOX_TIMEOUT`; default: 60. */
  timeoutSeconds?: number | undefined;
  /** The name that clients are told. `MCP_SERVER_NAME`; default: `netbox`. */
  name?: string | undefined;
  /** `http` serves both `/mcp` and `/sse`. `MCP_TRANSPORT`; default: `stdio`. */
  transport?: 'stdio' | 'http' | undefined;
  /** The address to listen on. `MCP_SERVER_HOST`; default: 127.0.0.1. */
  host?: string | undefined;
  /** The port to listen on; 0 takes a free one. `MCP_SERVER_PORT`; default: 8000. */
  port?: number | undefined;
  /** The bearer token that callers must send to use the shared `token`. `MCP_AUTH_TOKEN`. */
  authToken?: string | undefined;
  /** The names by which callers reach the server, beside the loopback ones. `MCP_ALLOWED_HOSTS`. */
  allowedHosts?: readonly string[] | undefined;
  /** The web pages that may call the server; `*` is any. `CORS_ORIGINS`. */
  corsOrigins?: readonly string[] | undefined;
  /** `LOG_LEVEL`; default: `info`. */
  logLevel?: 'debug' | 'info' | 'warning' | 'error' | undefined;
  /** `LOG_FORMAT`; default: `text`. */
  logFormat?: 'text' | 'json' | undefined;
  /** How long a caller's client is kept. `MCP_CLIENT_TTL`; default: 3,600. */
  clientTtlSeconds?: number | undefined;
  /** How many callers' clients are kept. `MCP_CLIENT_CACHE_SIZE`; default: 100. */
  clientCacheSize?: number | undefined;
  /** The age at which the schemas are refreshed in the background. `MCP_SCHEMA_CACHE_TTL`; default: 3,600. */
  schemaTtlSeconds?: number | undefined;
  /** How long a verified token is trusted; 0 verifies every request. `MCP_AUTH_CACHE_TTL`; default: 300. */
  authTtlSeconds?: number | undefined;
  /** Fields in a GraphQL query that runs without `confirm`. `MAX_FIELDS`; default: 100. */
  maxFields?: number | undefined;
  /** Levels in a GraphQL query that runs without `confirm`. `MAX_DEPTH`; default: 5. */
  maxDepth?: number | undefined;
  /** Rows in a GraphQL root list, and in a nested one that has a limit. `MAX_GRAPHQL_LIMIT`; default: 250. */
  maxGraphqlLimit?: number | undefined;
  /** Rows in one REST request; 0 is unlimited. `MAX_REST_LIMIT`; default: 250. */
  maxRestLimit?: number | undefined;
  /** REST pages in one tool call; 0 is unlimited. `MAX_PAGE_LIMIT`; default: 5. */
  maxPages?: number | undefined;
  /** Rows that one call may read for its joins, totals or script. `MAX_ROWS_PER_CALL`; default: 250,000. */
  maxRowsPerCall?: number | undefined;
  /** Whether `netbox_run` is offered, which runs scripts in a sandbox. `MCP_CODE_MODE`; default: false. */
  codeMode?: boolean | undefined;
  /** The time limit of one script, its reads included. `MCP_CODE_TIMEOUT`; default: 30. */
  codeTimeoutSeconds?: number | undefined;
  /** The memory of one script. `MCP_CODE_MEMORY_MB`; default: 256. */
  codeMemoryMb?: number | undefined;
  /** Scripts that may run at once, for all callers together. `MCP_CODE_CONCURRENCY`; default: 4. */
  codeConcurrency?: number | undefined;
  /** The size of one tool result. `MAX_RESPONSE_KB`; default: 1,024. */
  maxResponseKb?: number | undefined;
  /** Requests to NetBox under way for one token; more wait. `MAX_CONCURRENT_REQUESTS_PER_USER`; default: 5. */
  maxConcurrentRequestsPerUser?: number | undefined;
  /** Whether keys, passwords and other secrets are hidden. `MCP_REDACT_SECRETS`; default: true. */
  redactSecrets?: boolean | undefined;
}
