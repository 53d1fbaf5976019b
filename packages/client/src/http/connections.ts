import type { Dispatcher } from 'undici';
import { NetBoxError } from '../base/netbox-error.js';
import type { Settings } from './settings.js';

/** The connections of a client with a proxy or its own TLS settings. Any other client uses the runtime's. */
export interface Connections {
  dispatcher(): Promise<Dispatcher> | undefined;
  /** A later request opens new ones. */
  close(): Promise<void>;
}

export function createConnections(settings: Settings): Connections {
  const { ca, cert, proxy, verifyTls } = settings;
  let agent: Promise<Dispatcher> | undefined;
  return {
    dispatcher() {
      if (ca || cert || proxy || !verifyTls) agent ??= openAgent(settings);
      return agent;
    },
    async close() {
      const closing = agent;
      agent = undefined;
      await (await closing?.catch(() => undefined))?.close();
    },
  };
}

async function openAgent({ ca, cert, key, proxy, verifyTls }: Settings): Promise<Dispatcher> {
  const trust = { ca, rejectUnauthorized: verifyTls };
  const toNetBox = { ...trust, cert, key };
  // Named by a variable, so that a bundler for browsers does not follow it to Node's built-in modules.
  const name = 'undici';
  try {
    const undici: typeof import('undici') = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    if (!proxy) return new undici.Agent({ connect: toNetBox });
    return new undici.ProxyAgent({
      uri: proxy.origin,
      token: proxy.authorization(),
      proxyTls: trust,
      requestTls: toNetBox,
      // Plain HTTP is forwarded, since proxies usually allow a tunnel to port 443 only.
      proxyTunnel: false,
    });
  } catch (cause) {
    throw new NetBoxError('invalid_config', 'ca, cert, proxy and verifyTls need Node.js and the undici package.', {
      cause,
    });
  }
}
