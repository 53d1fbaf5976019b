import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';

/** Below the idle time after which common proxies cut a stream. */
const KEEP_ALIVE_MS = 15_000;
/** A client that has stopped reading must not fill the server's memory. */
const MOST_UNREAD_BYTES = 16 * 2 ** 20;

/** The stream of protocol revision 2024-11-05. SDK 2 has it only in a deprecated package that needs Express. */
export class SseTransport implements Transport {
  readonly sessionId = randomUUID();
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];

  constructor(
    private readonly response: ServerResponse,
    private readonly postPath: string,
  ) {}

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
    this.write(`event: endpoint\ndata: ${this.postPath}?sessionId=${this.sessionId}`);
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
