import { type Address, BITS, networkOf, parseAddress, sizeOf, spellAddress } from './addresses.js';
import type { Interval } from './intervals.js';
import { NetBoxError } from './netbox-error.js';
import type { Row } from './records.js';
import { show } from './show.js';

/** Consecutive addresses of one family. */
export interface Span extends Interval {
  readonly family: 4 | 6;
}

/** An address in one of the server's own rows. Skipping one that cannot be read would make a figure wrong. */
export function storedAddress(text: unknown): Address {
  const address = typeof text === 'string' ? (plainIpv4(text) ?? parseAddress(text)) : undefined;
  if (address) return address;
  throw new NetBoxError('invalid_response', `The server sent ${show(text)} where an IP address belongs.`);
}

/** A short cut for the form that nearly every row has, since a figure can rest on a million of them. */
function plainIpv4(text: string): Address | undefined {
  const parts = /^(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})\/(\d\d?)$/.exec(text);
  if (!parts) return undefined;
  const value = parts.slice(1, 5).reduce((total, part) => total * 256 + Number(part), 0);
  return { family: 4, value: BigInt(value), length: Number(parts[5]) };
}

export function spanOfHost(text: unknown): Span {
  const { family, value } = storedAddress(text);
  return { family, first: value, last: value };
}

export function spanOfPrefix(text: unknown): Span {
  const network = networkOf(storedAddress(text));
  return { family: network.family, first: network.value, last: network.value + sizeOf(network) - 1n };
}

export function spanOfRange({ start_address, end_address }: Row): Span {
  return { ...spanOfHost(start_address), last: storedAddress(end_address).value };
}

/** The fewest prefixes that hold exactly the span's addresses. */
export function prefixesOf({ family, first, last }: Span): string[] {
  const prefixes: string[] = [];
  for (let value = first; value <= last; ) {
    let hostBits = BigInt((last - value + 1n).toString(2).length - 1);
    while (value % (1n << hostBits) !== 0n) hostBits--;
    prefixes.push(spellAddress({ family, value, length: BITS[family] - Number(hostBits) }));
    value += 1n << hostBits;
  }
  return prefixes;
}

/** The smallest prefix that holds the span. */
export function prefixAround({ family, first, last }: Span): string {
  const hostBits = first === last ? 0 : (first ^ last).toString(2).length;
  return spellAddress(networkOf({ family, value: first, length: BITS[family] - hostBits }));
}
