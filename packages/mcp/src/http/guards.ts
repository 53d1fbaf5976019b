import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { localhostAllowedHostnames, validateHostHeader } from '@modelcontextprotocol/server';
import { isLoopback, type Settings } from '../settings/settings.js';

export const MAX_BODY_BYTES = 2 ** 20;

/** Why a request may come from a web page that has no business here; nothing if it may go on. */
export function addressProblem(
  { host, origin }: IncomingHttpHeaders,
  { host: listening, allowedHosts, corsOrigins }: Pick<Settings, 'host' | 'allowedHosts' | 'corsOrigins'>,
): string | undefined {
  // Beyond loopback the server cannot know its names, but there every request needs a token, which no page has.
  if (isLoopback(listening) || allowedHosts.length > 0) {
    const names = [...localhostAllowedHostnames(), listening, ...allowedHosts];
    if (!validateHostHeader(host, names).ok) return 'This Host is not allowed. Add its name to MCP_ALLOWED_HOSTS.';
  }
  if (origin === undefined || corsOrigins.includes('*') || corsOrigins.includes(origin)) return undefined;
  if (URL.canParse(origin) && new URL(origin).host === host) return undefined;
  return 'This Origin is not allowed. Add it to CORS_ORIGINS.';
}

/** For a request that has passed {@link addressProblem}. */
export function corsHeaders(headers: IncomingHttpHeaders): Record<string, string> {
  if (headers.origin === undefined) return {};
  return {
    vary: 'Origin',
    'access-control-allow-origin': headers.origin,
    'access-control-allow-methods': 'GET, POST, DELETE',
    'access-control-allow-headers': headers['access-control-request-headers'] ?? 'authorization',
    'access-control-expose-headers': 'www-authenticate, retry-after',
  };
}

/** Turns a request away, in the form that the SDK gives its own refusals. */
export function refuse(response: ServerResponse, status: number, message: string, headers?: OutgoingHttpHeaders): void {
  const body = { jsonrpc: '2.0', error: { code: -32_000, message }, id: null };
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
