import { advice, remedy, type Text } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import type { Wire } from './types.js';

const V2_PREFIX = 'nbt_';
/** Anything shorter is no secret, and hiding it would garble ordinary words. */
const SHORTEST_SECRET = 8;

/** A token, held in closures so that no inspection shows it. */
export interface Credentials {
  /** The value of the Authorization header. */
  authorization(): string | undefined;
  /** The text without the token. */
  conceal(text: string): string;
  /** What to do when NetBox asks for a login. */
  readonly advice: Text;
  /** What to do when NetBox does not know the token at all, which its form may explain. */
  readonly adviceIfUnknown: Text;
  /** It was set for a product and not for this address, so it waits until the server has shown which one it runs. */
  readonly awaitsProduct?: boolean;
}

/** Takes a token of either generation as people paste it: with a newline, or with its keyword. */
export function credentialsOf(written: unknown, source: string, { name }: Wire): Credentials {
  const invalid = (problem: string): NetBoxError => new NetBoxError('invalid_config', `${source} ${problem}`);
  if (typeof written !== 'string') throw invalid('must be a string.');
  const token = written.trim().replace(/^(authorization:\s*)?(token|bearer)(\s+|$)/i, '');
  if (token === '') throw invalid('is empty.');
  if (/[^!-~]|["']/.test(token)) {
    throw invalid(`holds a space, a quotation mark or a character outside ASCII. Copy it from ${name} again.`);
  }
  const isV2 = name === 'NetBox' && token.startsWith(V2_PREFIX);
  if (isV2 && !token.includes('.')) throw invalid('is only the key of a v2 token. The whole is nbt_<key>.<secret>.');
  const secret = isV2 ? token.slice(token.indexOf('.') + 1) : token;
  const usual = `Check the token, its expiry and its allowed addresses in ${name}.`;
  const ofV1 = name === 'NetBox' ? 'Check the token; a v2 token is written whole, as nbt_<key>.<secret>.' : usual;
  return {
    authorization: () => `${isV2 ? 'Bearer' : 'Token'} ${token}`,
    conceal: (text) => (secret.length < SHORTEST_SECRET ? text : text.replaceAll(secret, '[token]')),
    advice: usual,
    adviceIfUnknown: isV2 ? 'Check the token; one that begins with nbt_ needs NetBox 4.5 or later.' : ofV1,
  };
}

/** No token; `why` says why there is none. */
export function anonymous(why: string, orElse = ''): Credentials {
  const fix = advice`${why} ${remedy('pass', 'token', 'Pass token', 'Give a token')}${orElse}.`;
  return { authorization: () => undefined, conceal: (text) => text, advice: fix, adviceIfUnknown: fix };
}
