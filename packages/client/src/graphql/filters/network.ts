import ipaddr from 'ipaddr.js';

export interface Network {
  readonly host: ipaddr.IPv4 | ipaddr.IPv6;
  /** The text after the slash. */
  readonly mask: string | undefined;
}

/** An address with or without a mask, as strictly as NetBox's netaddr reads it: four decimal parts, and no zone. */
export function parseNetwork(text: string): Network | undefined {
  const [address = '', mask, more] = text.trim().split('/');
  const isValid = ipaddr.IPv4.isValidFourPartDecimal(address) || isIpv6(address);
  if (!isValid || more !== undefined) return undefined;
  const host = ipaddr.parse(address);
  return mask === undefined || isMask(mask, host) ? { host, mask } : undefined;
}

function isIpv6(address: string): boolean {
  const last = address.slice(address.lastIndexOf(':') + 1);
  return (
    /^[\da-f:.]+$/i.test(address) &&
    !/[\da-f]{5}/i.test(address) &&
    ipaddr.IPv6.isValid(address) &&
    (!last.includes('.') || ipaddr.IPv4.isValidFourPartDecimal(last))
  );
}

/** A length, or the ones of a netmask or of a host mask. */
function isMask(mask: string, host: Network['host']): boolean {
  if (/^\d+$/.test(mask)) return Number(mask) <= host.toByteArray().length * 8;
  const written = parseNetwork(mask)?.host;
  if (written?.kind() !== host.kind()) return false;
  const bits = written.toByteArray().map((byte) => byte.toString(2).padStart(8, '0'));
  return /^(1*0*|0*1*)$/.test(bits.join(''));
}

export function spell(host: Network['host']): string {
  return host instanceof ipaddr.IPv6 ? host.toRFC5952String() : host.toString();
}

/** The network's first address with its mask. */
export function networkOf({ host, mask }: Network): string | undefined {
  const length = mask && (/^\d+$/.test(mask) ? Number(mask) : ipaddr.parse(mask).prefixLengthFromSubnetMask());
  if (typeof length !== 'number') return undefined;
  const family = host instanceof ipaddr.IPv6 ? ipaddr.IPv6 : ipaddr.IPv4;
  return `${spell(family.networkAddressFromCIDR(`${spell(host)}/${length}`))}/${mask}`;
}
