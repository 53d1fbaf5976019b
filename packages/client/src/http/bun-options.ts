import { NetBoxError } from '../base/netbox-error.js';
import type { Settings } from './settings.js';

/** Bun's `fetch` ignores undici's agents, and takes these options instead. */
export function bunOptions(
  { ca, cert, key, proxy, verifyTls }: Settings,
  version: string,
  needsRoute: boolean,
): object {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (needsRoute && major === 1 && minor < 5) {
    throw new NetBoxError('invalid_config', `proxy needs Bun 1.5 or later, or Node.js. This is Bun ${version}.`);
  }
  const login = proxy ? proxy.authorization() : undefined;
  const headers = login ? { 'proxy-authorization': login } : {};
  return {
    tls: { ca, cert, key, rejectUnauthorized: verifyTls },
    // Bun would let NO_PROXY overrule a proxy that was asked for by name.
    proxy: proxy && { url: proxy.origin, headers, respectNoProxy: false },
  };
}
