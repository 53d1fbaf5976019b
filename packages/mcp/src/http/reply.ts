import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';

export function replyJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: OutgoingHttpHeaders,
): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** In the form that the SDK gives its own refusals. */
export function refuse(response: ServerResponse, status: number, message: string, headers?: OutgoingHttpHeaders): void {
  replyJson(response, status, { jsonrpc: '2.0', error: { code: -32_000, message }, id: null }, headers);
}
