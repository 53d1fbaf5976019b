import type { OutgoingHttpHeaders } from 'node:http';
import { type Fault, pass } from './proxy.js';

const JSON_TYPE = { 'content-type': 'application/json' };

export function answer(status: number, headers: OutgoingHttpHeaders = {}, body: string | Buffer = ''): Fault {
  return (response) => response.writeHead(status, headers).end(body);
}

export const reset: Fault = (response) => response.socket?.resetAndDestroy();

export const silence: Fault = () => {};

export const loginPage: Fault = answer(200, { 'content-type': 'text/html' }, '<!doctype html><title>Sign in</title>');

/** Half the body, and then the connection closes. */
export const cutBody: Fault = async (response, forward) => {
  const { body } = await forward();
  response.writeHead(200, { ...JSON_TYPE, 'content-length': Buffer.byteLength(body) });
  response.write(firstHalf(body), () => response.destroy());
};

/** Half the body, in a response that HTTP finds complete. */
export const shortBody: Fault = async (response, forward) => {
  response.writeHead(200, JSON_TYPE).end(firstHalf((await forward()).body));
};

/** Half the body, and then nothing. */
export const stalledBody: Fault = async (response, forward) => {
  response.writeHead(200, JSON_TYPE).write(firstHalf((await forward()).body));
};

/** Never idle, and never done. */
export function endlessBody(chunk: string): Fault {
  return (response) => {
    response.writeHead(200, JSON_TYPE);
    const timer = setInterval(() => response.write(chunk), 5);
    response.once('close', () => clearInterval(timer));
  };
}

export function rewritten<Body>(change: (body: Body) => unknown): Fault {
  return async (response, forward) => {
    const { status, body } = await forward();
    response.writeHead(status, JSON_TYPE).end(JSON.stringify(change(JSON.parse(body))));
  };
}

/** Passes the request on once `work` is done. */
export function after(work: () => Promise<unknown>): Fault {
  return async (response, forward) => {
    await work();
    await pass(response, forward);
  };
}

function firstHalf(body: string): string {
  return body.slice(0, body.length / 2);
}
