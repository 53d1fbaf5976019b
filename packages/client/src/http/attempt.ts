import { advice, orRaise } from '@netbox-ts/catalog';
import { untilAborted } from '../base/abort.js';
import { type Answer, type Outcome, outcomeOf } from './answer.js';
import { connectionFailure, loginFailure, proxyRefusal } from './connection-failure.js';
import type { Credentials } from './credentials.js';
import { checkProduct, OtherProduct, runningInHeaders } from './products.js';
import type { HttpProxy } from './proxy.js';

/** One request with its limits. With a body it is a POST to GraphQL, without one a GET. */
export interface Call {
  readonly baseUrl: string;
  readonly url: string;
  readonly method: 'GET' | 'POST';
  readonly body: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly credentials: Credentials;
  /** The server's name in a message. */
  readonly product: string;
  readonly timeout: number;
  readonly maxResponseBytes: number;
  readonly signal: AbortSignal | undefined;
  readonly fetch: typeof globalThis.fetch;
  readonly proxy: HttpProxy | undefined;
  readonly fetchOptions: object | undefined;
}

/** Sends a call once and reads its whole body within the time limit. It throws only the caller's own abort, and `OtherProduct`. */
export async function attempt(call: Call): Promise<Outcome> {
  const { signal, timeout, maxResponseBytes, proxy, product } = call;
  const conceal = (text: string): string => call.credentials.conceal(proxy ? proxy.conceal(text) : text);
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, timeout);
  signal?.addEventListener('abort', stop);
  try {
    const answer = await untilAborted(exchange(call, controller.signal), controller.signal);
    // NetBox answers a bad token with 403, and some proxies a bad password with 401.
    if (proxy && answer?.status === 401) return { failure: { status: 401, ...loginFailure(proxy.origin) } };
    if (proxy && answer?.status === 407) return { failure: proxyRefusal(proxy.origin, 407) };
    // A status that is answered says more than its headers do.
    if (answer && !(answer.status === 200 && call.url.endsWith('/api/status/')))
      checkProduct(product, call.baseUrl, runningInHeaders(answer.headers));
    const credentials = { ...call.credentials, conceal };
    if (answer) return outcomeOf(answer, { isGraphql: call.method === 'POST', credentials, product });
    const what = `was answered with more than ${maxResponseBytes} bytes.`;
    return {
      failure: {
        code: 'response_too_large',
        what,
        fix: advice`Ask for fewer rows or fields${orRaise('maxResponseBytes')}.`,
      },
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof OtherProduct) throw error;
    if (!controller.signal.aborted) return { failure: connectionFailure(error, conceal, product, proxy?.origin) };
    const what = `was not answered in full within ${timeout} ms.`;
    return { failure: { code: 'timeout', what, fix: advice`Ask for fewer rows or fields${orRaise('timeout')}.` } };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}

/** Gives nothing when the body is over the cap. */
async function exchange(call: Call, signal: AbortSignal): Promise<Answer | undefined> {
  const { url, method, body, fetchOptions, fetch } = call;
  const authorization = call.credentials.authorization();
  const headers = authorization ? { ...call.headers, authorization } : call.headers;
  const response = await fetch(url, {
    method,
    headers,
    body,
    signal,
    redirect: 'manual',
    ...fetchOptions,
  });
  const text = await readText(response, call.maxResponseBytes);
  return text === undefined ? undefined : { status: response.status, headers: response.headers, text };
}

/** Counts the bytes after decompression, which Content-Length does not. */
async function readText({ body }: Response, maxBytes: number): Promise<string | undefined> {
  if (!body) return '';
  // Not every browser can iterate over a stream.
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.byteLength;
    if (bytes > maxBytes) {
      await reader.cancel();
      return undefined;
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}
