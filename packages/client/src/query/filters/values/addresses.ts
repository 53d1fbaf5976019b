import { advice, condition, type FilterRule, type Refusal } from '@netbox-ts/catalog';
import { type Address, BITS, hostOf, networkOf, parseAddress, spellAddress } from '../../../base/addresses.js';
import { show } from '../../../base/show.js';
import { expected, type Speller } from './outcome.js';

export const spellNetwork: Speller = (value, rule) => {
  const address = parse(value);
  if (address?.length === undefined) return expected('a network', value, rule, "Give a CIDR, such as '10.0.0.0/24'.");
  const network = networkOf(address);
  return rule.kind === 'network' || network.value === address.value
    ? spellAddress(network)
    : hostBits(value, rule, network);
};

export const spellHost: Speller = (value, rule) => {
  const address = parse(value);
  if (address && (address.length !== undefined || rule.kind === 'address')) return spellAddress(address);
  return rule.kind === 'address'
    ? expected('an IP address', value, rule, "Give an address, such as '10.0.0.1' or '10.0.0.1/24'.")
    : expected('an IP address with a mask', value, rule, `Give one such as '10.0.0.1/24', or use ${rule.base}_id.`);
};

export const spellAddressOrNetwork: Speller = (value, rule) => {
  const address = parse(value);
  if (!address)
    return expected('an IP address or a network', value, rule, "Give one such as '10.0.0.1' or '10.0.0.0/24'.");
  const network = networkOf({ ...address, length: address.length ?? BITS[address.family] });
  if (network.value === address.value) return spellAddress(network);
  const { reason, fix } = hostBits(value, rule, network);
  return {
    reason,
    fix: advice`${fix} For the address, use ${condition({ [rule.key]: spellAddress(hostOf(address)) })}.`,
  };
};

function hostBits(value: unknown, rule: FilterRule, network: Address): Refusal {
  const fix = advice`For the network, use ${condition({ [rule.key]: spellAddress(network) })}.`;
  return { reason: `${show(value)} has host bits set.`, fix };
}

/** A REST filter takes a mask only as a plain length. */
function parse(value: unknown): Address | undefined {
  return typeof value === 'string' && /^[^/]+(\/(0|[1-9]\d*))?$/.test(value.trim()) ? parseAddress(value) : undefined;
}
