import { NetBoxError } from '../base/netbox-error.js';
import { bunOptions } from './bun-options.js';
import { namesProxy } from './proxy-variables.js';
import type { Settings } from './settings.js';
import { openAgent } from './undici-agent.js';

/** The connections of a client with a proxy, `proxy: false` or its own TLS settings. Any other uses the runtime's. */
export interface Connections {
  /** What `fetch` must be given beside the request, in this runtime's own terms. */
  fetchOptions(): Promise<object | undefined>;
  /** A later request opens new ones. */
  close(): Promise<void>;
}

interface Opened {
  readonly fetchOptions?: object;
  close?(): Promise<void>;
}

export function createConnections(settings: Settings): Connections {
  let opened: Promise<Opened> | undefined;
  return {
    async fetchOptions() {
      opened ??= open(settings);
      return (await opened).fetchOptions;
    },
    async close() {
      const closing = opened;
      opened = undefined;
      await (await closing?.catch(() => undefined))?.close?.();
    },
  };
}

/** A `fetch` ignores the options that it does not know, so they go only to a runtime that is known to heed them. */
async function open(settings: Settings): Promise<Opened> {
  const { ca, cert, proxy, verifyTls } = settings;
  const hasOwnTls = Boolean(ca || cert || !verifyTls);
  if (!hasOwnTls && proxy === undefined) return {};
  const { versions, env = {} }: Partial<NodeJS.Process> = globalThis.process ?? {};
  // Without a proxy variable the runtime goes direct by itself.
  const needsRoute = Boolean(proxy) || (proxy === false && namesProxy(env));
  if (versions?.bun) return { fetchOptions: bunOptions(settings, versions.bun, needsRoute) };
  let cause: unknown;
  if (versions?.node && !versions.deno) {
    try {
      const dispatcher = await openAgent(settings);
      return { fetchOptions: { dispatcher }, close: () => dispatcher.close() };
    } catch (error) {
      cause = error;
    }
  }
  if (!hasOwnTls && !needsRoute) return {};
  const message = 'ca, cert, proxy and verifyTls need Node.js and the undici package, or Bun.';
  throw new NetBoxError('invalid_config', message, { cause });
}
