import { advice, remedy } from '@netbox-ts/catalog';
import pLimit from 'p-limit';
import { anySignal, checkSignal } from '../base/abort.js';
import { NetBoxError } from '../base/netbox-error.js';
import type { Row } from '../base/records.js';
import { type Connections, createConnections } from './connections.js';
import { anonymous, credentialsOf } from './credentials.js';
import { checkProduct, OtherProduct, runningInStatus, unlessAnswered } from './products.js';
import { requestError, send } from './send.js';
import { type Settings, settingsOf } from './settings.js';
import type { RequestOptions, Transport, TransportOptions, UrlParameters, Wire } from './types.js';

/** The names of the {@link TransportOptions}. */
export const transportOptionKeys = [
  'url',
  'token',
  'timeout',
  'schemaTimeout',
  'retries',
  'concurrency',
  'maxResponseBytes',
  'maxUrlBytes',
  'ca',
  'verifyTls',
  'cert',
  'key',
  'proxy',
  'headers',
  'branch',
  'fetch',
] as const satisfies readonly (keyof TransportOptions)[];

// With this Content-Type, even on a GET, NetBox reports a crash as JSON that names the exception.
const JSON_HEADERS = { accept: 'application/json', 'content-type': 'application/json' };
const PATH_BELOW_API = /^([\w-][\w.-]*(\/[\w-][\w.-]*)*)?$/;

/** Checks the options and sends nothing. */
export function createTransport(options: TransportOptions = {}, wire?: Wire): Transport {
  const settings = settingsOf(options, globalThis.process?.env ?? {}, wire);
  return transportOf(settings, createConnections(settings));
}

function transportOf(settings: Settings, connections: Connections): Transport {
  const { wire, baseUrl, credentials, branch, maxUrlBytes } = settings;
  const limit = pLimit(settings.concurrency);
  const mainHeaders = { ...settings.headers, ...JSON_HEADERS };
  const branchHeaders = branch ? { ...mainHeaders, 'x-netbox-branch': branch } : mainHeaders;
  const lineOverhead = 'GET  HTTP/1.1'.length - new URL(baseUrl).origin.length;
  const spareBytes = (url: string): number => maxUrlBytes - lineOverhead - url.length;

  let isIdentified = false;

  /** Throws if another product answers. */
  async function identify({ signal }: RequestOptions): Promise<void> {
    const asked = { signal, mainBranch: true, withoutToken: true };
    const status = await exchange(`${baseUrl}api/status/`, undefined, asked).catch(unlessAnswered);
    checkProduct(wire.name, baseUrl, runningInStatus(status));
    isIdentified = true;
  }

  async function request(url: string, body: string | undefined, options: RequestOptions): Promise<unknown> {
    if (credentials.awaitsProduct && !isIdentified && !options.withoutToken) await identify(options);
    try {
      return await exchange(url, body, options);
    } catch (error) {
      // Nautobot says this, without its usual headers, of a list that only NetBox has.
      if (!isIdentified && !/\/\d+\//.test(url) && ((error as NetBoxError)?.body as Row)?.detail === 'Not found.') {
        await identify(options).catch((found) => {
          if (found instanceof OtherProduct) throw found;
        });
      }
      throw error;
    }
  }

  async function exchange(url: string, body: string | undefined, options: RequestOptions): Promise<unknown> {
    const signal = checkSignal(options.signal);
    const fetchOptions = await connections.fetchOptions();
    const ended = new AbortController();
    const call = {
      baseUrl,
      url,
      method: body === undefined ? 'GET' : 'POST',
      body,
      headers: options.mainBranch ? mainHeaders : branchHeaders,
      credentials: options.withoutToken ? anonymous('') : credentials,
      product: wire.name,
      timeout: options.timeout ?? settings.timeout,
      maxResponseBytes: options.maxResponseBytes ?? settings.maxResponseBytes,
      // Listeners go on a signal of our own, so that many requests can share the caller's without a leak warning.
      signal: signal && anySignal([signal, ended.signal]),
      fetch: settings.fetch ?? globalThis.fetch,
      proxy: settings.proxy || undefined,
      fetchOptions,
    } as const;
    return send(call, limit, settings.retries).finally(() => ended.abort());
  }

  return {
    wire,
    baseUrl,
    branch,
    concurrency: settings.concurrency,
    timeout: settings.timeout,
    schemaTimeout: settings.schemaTimeout,
    async get(path, query = [], options = {}) {
      const url = apiUrl(baseUrl, path, query);
      if (spareBytes(url) >= 0) return request(url, undefined, options);
      const what = `is ${-spareBytes(url)} bytes over the limit of ${maxUrlBytes}`;
      const split = remedy('use', 'getAll', ', or use getAll or iterate, which split a long list', ' in each call');
      const fix = advice`${remedy('raise', 'maxUrlBytes', '(maxUrlBytes).', 'bytes.')} Give fewer values${split}.`;
      throw requestError({ method: 'GET', url, credentials }, { code: 'refused', what, fix });
    },
    async postGraphql({ query, variables, operationName }, options = {}) {
      return request(baseUrl + wire.graphqlPath, JSON.stringify({ query, variables, operationName }), options);
    },
    spareUrlBytes: (path, query) => spareBytes(apiUrl(baseUrl, path, query)),
    digestOfToken: (digest) => digest(credentials.authorization() ?? ''),
    withToken: (token) =>
      transportOf(
        { ...settings, credentials: credentialsOf(token, 'token', wire) },
        // The connections stay open until the client that made them is closed.
        { fetchOptions: connections.fetchOptions, close: async () => {} },
      ),
    close: connections.close,
  };
}

function apiUrl(baseUrl: string, path: string, query: UrlParameters): string {
  if (!PATH_BELOW_API.test(path)) throw new NetBoxError('refused', `${JSON.stringify(path)} is not a path of the API.`);
  const search = new URLSearchParams(query as [string, string][]).toString();
  return `${baseUrl}api/${path}${path && '/'}${search && '?'}${search}`;
}
