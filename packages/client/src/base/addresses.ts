import ipaddr from 'ipaddr.js';

/** An IP address as a number, so that the arithmetic is exact for IPv6 too. */
export interface Address {
  readonly family: 4 | 6;
  readonly value: bigint;
  /** The length of the mask; absent for a bare address. */
  readonly length: number | undefined;
}

export const BITS = { 4: 32, 6: 128 } as const;

/** Reads an address strictly: four decimal parts or IPv6 without a zone, then perhaps a length or a mask. */
export function parseAddress(text: string): Address | undefined {
  const [written = '', mask, more] = text.trim().split('/');
  const host = more === undefined ? parseHost(written) : undefined;
  if (!host || mask === undefined) return host;
  const length = /^\d+$/.test(mask) ? Number(mask) : lengthOfMask(mask, host.family);
  return length !== undefined && length <= BITS[host.family] ? { ...host, length } : undefined;
}

function parseHost(text: string): Address | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return addressOf(4, ipaddr.IPv4.parse(text).octets, 8n);
  // ipaddr.js would take `::1.2.3.4` for `::ffff:1.2.3.4`, so a dotted end is turned into hexadecimal first.
  const hex = text.replace(/(?<=:)\d+(\.\d+){3}$/, (dotted) =>
    ipaddr.IPv4.isValidFourPartDecimal(dotted)
      ? ipaddr.IPv4.parse(dotted).toIPv4MappedAddress().toString().slice('::ffff:'.length)
      : dotted,
  );
  const isIpv6 = /^[\da-f:]{2,39}$/i.test(hex) && !/[\da-f]{5}/i.test(hex) && ipaddr.IPv6.isValid(hex);
  return isIpv6 ? addressOf(6, ipaddr.IPv6.parse(hex).parts, 16n) : undefined;
}

function addressOf(family: 4 | 6, parts: readonly number[], bitsEach: bigint): Address {
  return { family, value: parts.reduce((value, part) => (value << bitsEach) | BigInt(part), 0n), length: undefined };
}

/** The length that a netmask such as 255.255.255.0, or a host mask such as 0.0.0.255, stands for. */
function lengthOfMask(text: string, family: 4 | 6): number | undefined {
  const mask = parseHost(text);
  const bits = mask?.family === family ? mask.value.toString(2).padStart(BITS[family], '0') : 'none';
  return (/^(1*)0*$/.exec(bits) ?? /^(0*)1*$/.exec(bits))?.[1]?.length;
}

/** The address as PostgreSQL prints it, since a server may compare some addresses as text. */
export function spellAddress({ family, value, length }: Address): string {
  const bytes = Array.from({ length: BITS[family] / 8 }, (_, at) => Number((value >> BigInt(8 * at)) & 255n)).reverse();
  const dotted = bytes.slice(-4).join('.');
  const mask = length === undefined ? '' : `/${length}`;
  if (family === 4) return dotted + mask;
  if (value >> 32n === 0xffffn) return `::ffff:${dotted}${mask}`;
  if (value >> 32n === 0n && value >> 16n !== 0n) return `::${dotted}${mask}`;
  return new ipaddr.IPv6(bytes).toRFC5952String() + mask;
}

/** How many addresses the address's network holds. */
export function sizeOf({ family, length = BITS[family] }: Address): bigint {
  return 1n << BigInt(BITS[family] - length);
}

/** The address with its host bits cleared. */
export function networkOf(address: Address): Address {
  return { ...address, value: address.value - (address.value % sizeOf(address)) };
}

export function hostOf(address: Address): Address {
  return { ...address, length: undefined };
}
