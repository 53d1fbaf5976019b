import { NetBoxError } from '../base/netbox-error.js';

/** An HTTP proxy. Its password is held in closures, so that no inspection shows it. */
export interface HttpProxy {
  /** Its address, without the user and the password. */
  readonly origin: string;
  /** The value of the Proxy-Authorization header. */
  authorization(): string | undefined;
  /** The text without the password. */
  conceal(text: string): string;
}

/** Hiding anything shorter would garble ordinary words. */
const SHORTEST_SECRET = 4;

/** Errors do not repeat the text, which may hold a password. */
export function proxyOf(written: unknown, source: string): HttpProxy {
  const form = 'http://proxy.example.com:3128 or http://user:password@proxy.example.com:3128';
  const invalid = new NetBoxError(
    'invalid_config',
    `${source} must be like ${form}. Percent-encode / ? # and % in a password.`,
  );
  const text = typeof written === 'string' ? written.trim() : '';
  const address = text.includes('://') ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A path or a query is what remains of a password that holds a bare slash or question mark.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname !== '/' || url.search || url.hash) throw invalid;
  const [user, password] = [url.username, url.password].map(decoded);
  if (user === undefined || password === undefined) throw invalid;

  const bytes = new TextEncoder().encode(`${user}:${password}`);
  const basic = user || password ? btoa(String.fromCharCode(...bytes)) : '';
  const secrets = [basic, url.password, password].filter((secret) => secret.length >= SHORTEST_SECRET);
  return {
    origin: url.origin,
    authorization: () => (basic ? `Basic ${basic}` : undefined),
    conceal: (shown) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[password]'), shown),
  };
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part);
  } catch {
    return undefined;
  }
}
