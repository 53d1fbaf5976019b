import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Loopback, serve } from './loopback.js';

export interface Upstream {
  status: number;
  type: string;
  body: string;
}

/** Answers one request in the upstream's place; `forward` asks the upstream. */
export type Fault = (response: ServerResponse, forward: () => Promise<Upstream>) => unknown;

export interface SeenRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
}

export interface FaultProxy extends Loopback {
  requests: SeenRequest[];
  /** Requests whose connection is still waiting for the end of an answer. */
  open: number;
  mostOpen: number;
  /** The next requests meet these faults, one each. */
  inject(...faults: Fault[]): void;
  /** Chooses the fault, if any, once the injected ones are spent. */
  choose: (request: SeenRequest) => Fault | undefined;
}

const FORWARDED = ['authorization', 'accept', 'content-type'];

export const pass: Fault = async (response, forward) => {
  const { status, type, body } = await forward();
  response.writeHead(status, { 'content-type': type }).end(body);
};

/** A proxy on loopback that records requests and injects faults. */
export async function startProxy(upstream: string): Promise<FaultProxy> {
  const queue: Fault[] = [];
  const server = await serve(async (request, response) => {
    const { method = 'GET', url = '/', headers } = request;
    const seen = { method, url: new URL(`${server.url}${url}`), headers };
    proxy.requests.push(seen);
    proxy.mostOpen = Math.max(proxy.mostOpen, ++proxy.open);
    response.once('close', () => proxy.open--);
    const fault = queue.shift() ?? proxy.choose(seen) ?? pass;
    try {
      const body = (await text(request)) || null;
      await fault(response, async () => {
        const passed = FORWARDED.flatMap((name): [string, string][] =>
          headers[name] ? [[name, String(headers[name])]] : [],
        );
        const target = `${new URL(upstream).origin}${url}`;
        const answer = await fetch(target, { method, body, headers: passed, redirect: 'manual' });
        return { status: answer.status, type: answer.headers.get('content-type') ?? '', body: await answer.text() };
      });
    } catch {
      response.destroy();
    }
  });
  const proxy: FaultProxy = {
    url: `${server.url}${new URL(upstream).pathname.replace(/\/$/, '')}`,
    close: server.close,
    requests: [],
    open: 0,
    mostOpen: 0,
    inject: (...faults) => queue.push(...faults),
    choose: () => undefined,
  };
  return proxy;
}
