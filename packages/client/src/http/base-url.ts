import { NetBoxError } from '../base/netbox-error.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/i;
const EXAMPLE = 'Write it like https://netbox.example.com.';

/**
 * NetBox's root with a trailing slash, from an address as people write it. In a browser a path starts from the page.
 * Errors do not repeat the text, which may hold a password or be a misplaced token.
 */
export function baseUrlOf(written: unknown, source: string): string {
  const invalid = (problem: string): NetBoxError => new NetBoxError('invalid_config', `${source} ${problem}`);
  if (typeof written !== 'string' && !(written instanceof URL)) throw invalid(`must be a string. ${EXAMPLE}`);
  const trimmed = String(written).trim();
  const isPath = /^(\.{0,2}\/|\.{1,2}$)/.test(trimmed);
  const text = isPath ? trimmed : withScheme(trimmed);
  const page = isPath ? globalThis.location?.href : undefined;
  if (/[\s"']/.test(text)) throw invalid(`holds a space or a quotation mark. ${EXAMPLE}`);
  if (isPath && !page) {
    throw invalid(
      `is a path, which is not a valid address outside a browser, as when a server renders the page. ${EXAMPLE}`,
    );
  }
  if (!URL.canParse(text, page)) throw invalid(`is not a valid address. ${EXAMPLE}`);
  const url = new URL(text, page);
  if (url.protocol !== 'https:' && url.protocol !== 'http:') throw invalid('must begin with https:// or http://.');
  if (/^https?$/.test(url.hostname)) throw invalid(`has a mistyped scheme. ${EXAMPLE}`);
  if (url.username || url.password) throw invalid('holds a user name or password. Remove it, and pass a token.');
  if (url.search || url.hash) throw invalid(`must not have a query or a fragment. ${EXAMPLE}`);
  const segments = url.pathname.split('/').filter(Boolean);
  for (const end of ['graphql', 'api']) if (segments.at(-1) === end) segments.pop();
  return [url.origin, ...segments, ''].join('/');
}

/** Plain HTTP is assumed only where the token stays on this machine. */
function withScheme(text: string): string {
  if (text.includes('://')) return text;
  return `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`;
}
