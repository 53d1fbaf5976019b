import { NetBoxError } from '../base/netbox-error.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/i;
const EXAMPLE = 'Write it like https://netbox.example.com.';

/**
 * NetBox's root with a trailing slash, from an address as people write it.
 * Errors do not repeat the text, which may hold a password or be a misplaced token.
 */
export function baseUrlOf(written: unknown, source: string): string {
  const invalid = (problem: string): NetBoxError => new NetBoxError('invalid_config', `${source} ${problem}`);
  if (typeof written !== 'string' && !(written instanceof URL)) throw invalid(`must be a string. ${EXAMPLE}`);
  const text = withScheme(String(written).trim());
  if (/[\s"']/.test(text)) throw invalid(`holds a space or a quotation mark. ${EXAMPLE}`);
  if (!URL.canParse(text)) throw invalid(`is not a valid address. ${EXAMPLE}`);
  const url = new URL(text);
  if (url.protocol !== 'https:' && url.protocol !== 'http:') throw invalid('must begin with https:// or http://.');
  if (/^https?$/.test(url.hostname)) throw invalid(`has a mistyped scheme. ${EXAMPLE}`);
  if (url.username || url.password) throw invalid('holds a user name or password. Remove it, and pass a token.');
  if (url.search || url.hash) throw invalid(`must not have a query or a fragment. ${EXAMPLE}`);
  const segments = url.pathname.split('/').filter(Boolean);
  if (segments.at(-1) === 'api' || segments.at(-1) === 'graphql') segments.pop();
  return [url.origin, ...segments, ''].join('/');
}

/** Plain HTTP is assumed only where the token stays on this machine. */
function withScheme(text: string): string {
  if (text.includes('://') || text.startsWith('/')) return text;
  return `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`;
}
