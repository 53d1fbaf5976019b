/** An IP address as a number, so that the arithmetic is exact for IPv6 too. */
export interface Address {
  readonly family: 4 | 6;
  readonly value: bigint;
  /** The length of the mask; absent for a bare address. */
  readonly length: number | undefined;
}

export const BITS = { 4: 32, 6: 128 } as const;

const DOTTED = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;

/** Reads an address strictly: four decimal parts or IPv6 without a zone, then perhaps a length or a mask. */
export function parseAddress(text: string): Address | undefined {
  const [written = '', mask, more] = text.trim().split('/');
  const host = more === undefined ? parseHost(written) : undefined;
  if (!host || mask === undefined) return host;
  const length = /^\d+$/.test(mask) ? Number(mask) : lengthOfMask(mask, host.family);
  return length !== undefined && length <= BITS[host.family] ? { ...host, length } : undefined;
}

function parseHost(text: string): Address | undefined {
  if (DOTTED.test(text)) {
    const value = text.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
    return { family: 4, value: BigInt(value), length: undefined };
  }
  const shortest = /^[\da-f:.]{2,45}$/i.test(text) ? shortestIpv6(text) : undefined;
  if (!shortest) return undefined;
  const [head = [], tail = []] = shortest.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return { family: 6, value: BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`), length: undefined };
}

/** The platform's URL parser checks an IPv6 address, and writes it in its shortest form, all in hexadecimal. */
function shortestIpv6(text: string): string | undefined {
  const url = `http://[${text}]`;
  return URL.canParse(url) ? new URL(url).hostname.slice(1, -1) : undefined;
}

/** The length that a netmask such as 255.255.255.0, or a host mask such as 0.0.0.255, stands for. */
function lengthOfMask(text: string, family: 4 | 6): number | undefined {
  const mask = parseHost(text);
  const bits = mask?.family === family ? mask.value.toString(2).padStart(BITS[family], '0') : 'none';
  return (/^(1*)0*$/.exec(bits) ?? /^(0*)1*$/.exec(bits))?.[1]?.length;
}

/** The address as PostgreSQL prints it, since a server may compare some addresses as text. */
export function spellAddress({ family, value, length }: Address): string {
  const dotted = [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join('.');
  const mask = length === undefined ? '' : `/${length}`;
  if (family === 4) return dotted + mask;
  if (value >> 32n === 0xffffn) return `::ffff:${dotted}${mask}`;
  if (value >> 32n === 0n && value >> 16n !== 0n) return `::${dotted}${mask}`;
  return (
    shortestIpv6(
      value
        .toString(16)
        .padStart(32, '0')
        .replace(/.{4}(?!$)/g, '$&:'),
    ) + mask
  );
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
