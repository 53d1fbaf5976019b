import { parse } from 'dotenv';
import { describe, expect, it } from 'vitest';
import { settingsOf } from './settings.js';
import { readMcpOptions, SETTINGS } from './table.js';

const url = 'https://netbox.example.com';

describe('readMcpOptions', () => {
  it("reads the official server's settings", () => {
    const variables = {
      TRANSPORT: 'http',
      HOST: '[::1]',
      PORT: '9000',
      VERIFY_SSL: 'False',
      CORS_ORIGINS: '["http://localhost:6274", "https://Chat.example.com/"]',
      MCP_AUTH_TOKEN: 'guard\n',
      LOG_LEVEL: 'CRITICAL',
      ENABLE_PLUGIN_DISCOVERY: 'true',
      netbox_url: url,
    };
    expect(readMcpOptions(variables)).toEqual({
      url,
      product: 'netbox',
      transport: 'http',
      host: '::1',
      port: 9000,
      verifyTls: false,
      corsOrigins: ['http://localhost:6274', 'https://chat.example.com'],
      authToken: 'guard',
      logLevel: 'error',
    });
  });

  it('lets an earlier source win, whichever name it uses, and skips blanks', () => {
    expect(readMcpOptions({ '--port': '1' }, { MCP_SERVER_PORT: '2' }).port).toBe(1);
    expect(readMcpOptions({ PORT: '2' }, { MCP_SERVER_PORT: '3' }).port).toBe(2);
    expect(readMcpOptions({ PORT: '2', MCP_SERVER_PORT: '3' }).port).toBe(3);
    expect(readMcpOptions({ PORT: ' ', '--port': undefined }, { PORT: '4' }).port).toBe(4);
    expect(readMcpOptions({ '--verify-ssl': false }, { VERIFY_SSL: '1' }).verifyTls).toBe(false);
  });

  it.each([
    ['NETBOX_VERIFY_SSL', 'True', { verifyTls: true }],
    ['NETBOX_VERIFY_SSL', '0', { verifyTls: false }],
    ['NETBOX_VERIFY_SSL', 'no ', { verifyTls: false }],
    ['NETBOX_TIMEOUT', '2.5 s', { timeoutSeconds: 2.5 }],
    ['MCP_TRANSPORT', 'Streamable-HTTP', { transport: 'http' }],
    ['MCP_TRANSPORT', 'sse', { transport: 'http' }],
    ['CORS_ORIGINS', '*', { corsOrigins: ['*'] }],
    ['CORS_ORIGINS', '[]', { corsOrigins: [] }],
    ['CORS_ORIGINS', 'http://a.example:80, http://[::1]:5', { corsOrigins: ['http://a.example', 'http://[::1]:5'] }],
    ['MCP_ALLOWED_HOSTS', 'MCP.example.com:443', { allowedHosts: ['mcp.example.com'] }],
    ['MCP_ALLOWED_HOSTS', '[2001:db8::1]', { allowedHosts: ['[2001:db8::1]'] }],
    ['MCP_AUTH_CACHE_TTL', '0', { authTtlSeconds: 0 }],
  ])('reads %s=%s', (name, value, expected) => {
    expect(readMcpOptions({ [name]: value })).toEqual(expected);
  });

  it.each([
    ['PORT', '70000', 'a whole number from 0 to 65535'],
    ['MAX_DEPTH', '0', 'a whole number from 1'],
    ['MAX_RESPONSE_KB', '1,024', 'a whole number'],
    ['NETBOX_TIMEOUT', '1m', 'a number of seconds'],
    ['VERIFY_SSL', '/etc/ca.pem', 'true or false'],
    ['MCP_TRANSPORT', 'tcp', 'one of stdio, http'],
    ['MCP_SERVER_HOST', 'localhost:8000', 'an address without scheme or port'],
    ['CORS_ORIGINS', 'chat.example.com', 'a list of origins'],
    ['MCP_ALLOWED_HOSTS', 'https://mcp.example.com', 'a list of host names'],
    ['MCP_AUTH_TOKEN', 'two words', 'ASCII text without spaces'],
  ])('refuses %s=%s by name, without repeating it', (name, value, wanted) => {
    const read = () => readMcpOptions({ [name]: value });
    expect(read).toThrow(`${name} must be ${wanted}`);
    expect(read).not.toThrow(` ${value}.`);
  });

  it('names every bad variable at once', () => {
    expect(() => readMcpOptions({ PORT: 'x', LOG_FORMAT: 'xml' })).toThrow(/PORT.*\nLOG_FORMAT/);
  });
});

describe("Nautobot's variables", () => {
  const settingsFrom = (...sources) => settingsOf(readMcpOptions(...sources));

  it("start the server from a .env of the Nautobot MCP Server, with each caller's token", () => {
    const variables = parse(`NAUTOBOT_BASE_URL=${url}
      NAUTOBOT_VERIFY_SSL=false
      NAUTOBOT_CA_BUNDLE=ca.pem
      NAUTOBOT_TIMEOUT=30
      MCP_SERVER_NAME=nautobot-mcp-server
      MCP_TRANSPORT=streamable-http
      MCP_SERVER_HOST=0.0.0.0
      LOG_LEVEL=INFO
      MAX_PAGE_LIMIT=0`);
    expect(settingsFrom(variables)).toMatchObject({
      product: 'nautobot',
      url,
      verifyTls: false,
      caBundle: 'ca.pem',
      timeoutSeconds: 30,
      name: 'nautobot-mcp-server',
      transport: 'http',
      host: '0.0.0.0',
      maxPages: 0,
    });
  });

  it.each([
    [{ NAUTOBOT_BASE_URL: url }, { transport: 'http', host: '127.0.0.1', name: 'nautobot' }],
    [
      { NAUTOBOT_BASE_URL: url, NAUTOBOT_TOKEN: 't' },
      { transport: 'stdio', token: 't' },
    ],
    [{ '--nautobot-url': url, nautobot_token: 't', NETBOX_URL: ' ' }, { product: 'nautobot' }],
  ])('%j give %j', (variables, expected) => expect(settingsFrom(variables)).toMatchObject(expected));

  it.each([
    [[{ NAUTOBOT_URL: url }], 'NAUTOBOT_TOKEN is not set'],
    [[{ NAUTOBOT_TOKEN: 't' }], 'NAUTOBOT_URL is not set'],
    [[{ NAUTOBOT_URL: url, NETBOX_TOKEN: 't' }], 'two products: NETBOX_TOKEN and NAUTOBOT_URL'],
    [[{ '--netbox-url': url }, { NAUTOBOT_TOKEN: 't' }], 'two products: --netbox-url and NAUTOBOT_TOKEN'],
    [[{ NETBOX_URL: url, NAUTOBOT_VERIFY_SSL: '0' }], 'two products'],
  ])('%j are refused', (sources, message) => expect(() => settingsFrom(...sources)).toThrow(message));
});

describe('settingsOf', () => {
  it('has the documented defaults', () => {
    expect(settingsOf({ url, token: 't' })).toEqual({
      url,
      token: 't',
      verifyTls: true,
      timeoutSeconds: 60,
      name: 'netbox',
      transport: 'stdio',
      host: '127.0.0.1',
      port: 8000,
      allowedHosts: [],
      corsOrigins: [],
      logLevel: 'info',
      logFormat: 'text',
      clientTtlSeconds: 3600,
      clientCacheSize: 100,
      schemaTtlSeconds: 3600,
      authTtlSeconds: 300,
      maxFields: 100,
      maxDepth: 5,
      maxGraphqlLimit: 250,
      maxRestLimit: 250,
      maxPages: 5,
      maxRowsPerCall: 250_000,
      codeMode: false,
      codeTimeoutSeconds: 30,
      codeMemoryMb: 256,
      codeConcurrency: 4,
      maxResponseKb: 1024,
      maxConcurrentRequestsPerUser: 5,
      redactSecrets: true,
    });
  });

  it.each([
    [{}, 'NETBOX_URL is not set'],
    [{ url }, 'NETBOX_TOKEN is not set'],
    [{ url, tokn: 't' }, 'Did you mean token?'],
    [{ url, token: 't', port: -1 }, 'port must be'],
    [{ url, transport: 'http', authToken: 'g' }, 'MCP_AUTH_TOKEN guards a shared NETBOX_TOKEN'],
    [{ url, transport: 'http', token: 't', host: '0.0.0.0' }, 'open to anyone who reaches 0.0.0.0'],
    [{ url, transport: 'http', token: 't', host: '::' }, 'Set MCP_AUTH_TOKEN'],
    [{ url, transport: 'http', token: 't', host: '127.0.0.1.example.com' }, 'Set MCP_AUTH_TOKEN'],
    [{ url, transport: 'http', token: 't', allowedHosts: ['mcp.example.com'] }, 'Set MCP_AUTH_TOKEN'],
  ])('refuses %j', (options, message) => {
    expect(() => settingsOf(options)).toThrow(message);
  });

  it.each([
    { token: 't' },
    { token: 't', host: '::1' },
    { host: '0.0.0.0' },
    { token: 't', authToken: 'k7#Qp2vXr9LmT4wZ', host: '::' },
  ])('accepts HTTP with %j', (options) => {
    expect(settingsOf({ url, transport: 'http', ...options })).toMatchObject(options);
  });
});

it.each([
  ['k7#Qp2vXr9LmT4wZ', 'a # starts a comment'],
  ...['{OTHER_LONG_NAME}', '{A:-some-default}', 'OTHER_LONG_NAME', '(generate-token)'].map((rest) => [
    `$${rest}`,
    'not expanded',
  ]),
  ['%OTHER_LONG_NAME%', 'not expanded'],
])('refuses MCP_AUTH_TOKEN=%s in .env, and names the likely cause', (written, cause) => {
  const options = readMcpOptions(parse(`MCP_AUTH_TOKEN=${written}`));
  const start = () => settingsOf({ url, transport: 'http', token: 't', ...options });
  expect(start).toThrow(cause);
  expect(start).not.toThrow(options.authToken);
});

// The public type McpOptions is made from the table, so a key that is renamed there breaks a program.
it('keeps the names of the documented options', () => {
  const names = `product url token verifyTls caBundle clientCert clientKey route proxy httpsProxy httpProxy noProxy
    sslCertFile timeoutSeconds name transport host port authToken allowedHosts corsOrigins logLevel
    logFormat clientTtlSeconds clientCacheSize schemaTtlSeconds authTtlSeconds maxFields maxDepth
    maxGraphqlLimit maxRestLimit maxPages maxRowsPerCall codeMode codeTimeoutSeconds codeMemoryMb
    codeConcurrency maxResponseKb maxConcurrentRequestsPerUser redactSecrets`;
  expect(Object.keys(SETTINGS).sort()).toEqual(names.split(/\s+/).sort());
});
