import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toWebRequest } from '@modelcontextprotocol/node';
import {
  isJsonContentType,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type Server,
  type Transport,
} from '@modelcontextprotocol/server';
import type { Caller } from '../access/caller.js';
import { MAX_BODY_BYTES, refuse } from './guards.js';

const MOST_SESSIONS_PER_TOKEN = 200;
/** Below the idle time after which common proxies cut a stream. */
const KEEP_ALIVE_MS = 15_000;
/** A client that has stopped reading must not fill the server's memory. */
const MOST_UNREAD_BYTES = 16 * 2 ** 20;

/** The stream of protocol revision 2024-11-05. SDK 2 has it only in a deprecated package that needs Express. */
class SseTransport implements Transport {
  readonly sessionId = randomUUID();
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];

  constructor(private readonly response: ServerResponse) {}

  async start(): Promise<void> {
    this.response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    });
    const keepAlive = setInterval(() => this.write(': keep-alive'), KEEP_ALIVE_MS).unref();
    this.response.once('close', () => {
      clearInterval(keepAlive);
      this.onclose?.();
    });
    this.write(`event: endpoint\ndata: /messages?sessionId=${this.sessionId}`);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.write(`event: message\ndata: ${JSON.stringify(message)}`);
  }

  async close(): Promise<void> {
    this.response.end();
  }

  private write(event: string): void {
    if (this.response.writableLength > MOST_UNREAD_BYTES) this.response.destroy();
    else if (!this.response.writableEnded) this.response.write(`${event}\n\n`);
  }
}

/** The open SSE streams, each of which only its opener can post to. */
export class SseSessions {
  readonly #sessions = new Map<string, { readonly owner: string; readonly transport: SseTransport }>();

  async open(caller: Caller, server: Server, response: ServerResponse): Promise<void> {
    if (response.destroyed) return;
    const own = [...this.#sessions.values()].filter(({ owner }) => owner === caller.id);
    if (own.length >= MOST_SESSIONS_PER_TOKEN) {
      return refuse(response, 429, `This token has ${own.length} open SSE streams. Close some, or use /mcp.`);
    }
    const transport = new SseTransport(response);
    this.#sessions.set(transport.sessionId, { owner: caller.id, transport });
    response.once('close', () => this.#sessions.delete(transport.sessionId));
    await server.connect(transport);
  }

  async post(caller: Caller, sessionId: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const session = this.#sessions.get(sessionId);
    // Another's session gets the same answer as none, so that its existence is not told either.
    if (session?.owner !== caller.id) return refuse(response, 404, 'There is no such session. Open one at /sse.');
    if (!isJsonContentType(request.headers['content-type'])) return refuse(response, 415, 'Send application/json.');
    let message: JSONRPCMessage;
    try {
      const received = await toWebRequest(request, undefined, { maxRequestBodySize: MAX_BODY_BYTES });
      message = parseJSONRPCMessage(await received.json());
    } catch (error) {
      if ((error as Error).name !== 'RequestBodyTooLargeError') {
        return refuse(response, 400, 'The body is not a JSON-RPC message.');
      }
      return refuse(response, 413, (error as Error).message, { connection: 'close' });
    }
    session.transport.onmessage?.(message);
    response.writeHead(202).end();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ transport }) => transport.close()));
  }
}
