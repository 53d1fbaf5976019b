import type { buildConnector, Dispatcher } from 'undici';
import type { Settings } from './settings.js';

/** How Node's `fetch` is given a proxy or TLS settings. Without a proxy it goes direct, whatever the process has set. */
export async function openAgent({ ca, cert, key, proxy, verifyTls }: Settings): Promise<Dispatcher> {
  const trust = { ca, rejectUnauthorized: verifyTls };
  const toNetBox = { ...trust, cert, key };
  // Named by a variable, so that a bundler for browsers does not follow it to Node's built-in modules.
  const name = 'undici';
  const undici: typeof import('undici') = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  if (!proxy) return new undici.Agent({ connect: toNetBox });
  const toProxy = undici.buildConnector(trust);
  // undici gives the proxy's host as the TLS server name even if it is an address, which Node 26 refuses.
  // Left without one, the connector sends a name only where there is a name.
  const connect: buildConnector.connector = ({ servername: _, ...target }, done) => toProxy(target, done);
  return new undici.ProxyAgent({
    uri: proxy.origin,
    token: proxy.authorization(),
    clientFactory: (origin) => new undici.Pool(origin, { connect }),
    requestTls: toNetBox,
    // Plain HTTP is forwarded, since proxies usually allow a tunnel to port 443 only.
    proxyTunnel: false,
  });
}
