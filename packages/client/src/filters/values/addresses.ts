import type { FilterRule, Refusal } from '@netbox-ts/catalog';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { expected, type Speller, show } from './outcome.js';

interface Address {
  host: string;
  bits: number;
  /** Absent for a bare address. */
  masked?: { text: string; network: string };
}

export const spellNetwork: Speller = (value, rule) => {
  const masked = parse(value)?.masked;
  if (!masked) return expected('a network', value, rule, "Give a CIDR, such as '10.0.0.0/24'.");
  return rule.kind === 'network' || masked.text === masked.network
    ? masked.network
    : hostBits(value, rule, masked.network);
};

export const spellAddress: Speller = (value, rule) => {
  const address = parse(value);
  if (address && (address.masked || rule.kind === 'address')) return address.masked?.text ?? address.host;
  return rule.kind === 'address'
    ? expected('an IP address', value, rule, "Give an address, such as '10.0.0.1' or '10.0.0.1/24'.")
    : expected('an IP address with a mask', value, rule, `Give one such as '10.0.0.1/24', or use ${rule.base}_id.`);
};

export const spellAddressOrNetwork: Speller = (value, rule) => {
  const address = parse(value);
  if (!address)
    return expected('an IP address or a network', value, rule, "Give one such as '10.0.0.1' or '10.0.0.0/24'.");
  const { host, bits, masked } = address;
  if (!masked) return `${host}/${bits}`;
  if (masked.text === masked.network) return masked.network;
  const { reason, fix } = hostBits(value, rule, masked.network);
  return { reason, fix: `${fix} For the address, use ${rule.key}: '${host}'.` };
};

function hostBits(value: unknown, rule: FilterRule, network: string): Refusal {
  return { reason: `${show(value)} has host bits set.`, fix: `For the network, use ${rule.key}: '${network}'.` };
}

function parse(value: unknown): Address | undefined {
  const [, host = '', length] =
    (typeof value === 'string' && /^([\da-f:.]{2,45})(?:\/(0|[1-9]\d{0,2}))?$/i.exec(value.trim())) || [];
  const family = ipaddr.IPv4.isValidFourPartDecimal(host)
    ? ipaddr.IPv4
    : z.regexes.ipv6.test(asHex(host))
      ? ipaddr.IPv6
      : undefined;
  if (!family) return undefined;
  const address = family.parse(family === ipaddr.IPv6 ? asHex(host) : host);
  const bare = { host: spelling(address), bits: address.kind() === 'ipv4' ? 32 : 128 };
  if (length === undefined) return bare;
  if (Number(length) > bare.bits) return undefined;
  const network = spelling(family.networkAddressFromCIDR(`${address}/${length}`));
  return { ...bare, masked: { text: `${bare.host}/${length}`, network: `${network}/${length}` } };
}

/** ipaddr.js would take `::1.2.3.4` for `::ffff:1.2.3.4`. */
function asHex(host: string): string {
  return host.replace(/(?<=:)\d+(\.\d+){3}$/, (dotted) =>
    ipaddr.IPv4.isValidFourPartDecimal(dotted)
      ? ipaddr.IPv4.parse(dotted).toIPv4MappedAddress().toString().slice('::ffff:'.length)
      : dotted,
  );
}

/** As PostgreSQL prints it, since NetBox compares bare addresses as text. */
function spelling(address: ipaddr.IPv4 | ipaddr.IPv6): string {
  if (address instanceof ipaddr.IPv4) return address.toString();
  const zeros = address.parts.findIndex((part) => part !== 0);
  const dotted = address.toByteArray().slice(12).join('.');
  if (address.isIPv4MappedAddress()) return `::ffff:${dotted}`;
  return zeros === 6 ? `::${dotted}` : address.toRFC5952String();
}
