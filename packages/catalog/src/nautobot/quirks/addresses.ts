import type { FilterKind } from '../../model.js';
import type { Proof, Quirk } from '../../quirks/quirk.js';
import type { Condition } from '../../remedy.js';

/** Neither a mask nor a UUID. */
const BARE = /^[^/-]+$/;
const BY_ADDRESS: Condition = { address: '{values}' };

function checkedAs(
  id: string,
  kind: FilterKind,
  types: readonly string[],
  base: readonly string[],
  [about, reason]: [string, string],
  proof: Proof,
): Quirk {
  const fix = 'The value is checked first.';
  return { id, types, match: { base }, effect: { is: 'corrected', kind }, about, reason, fix, proof };
}

function bareAddress(
  id: string,
  types: readonly string[],
  base: readonly string[],
  ask: Condition,
  list: string,
): Quirk {
  const [key] = base;
  return {
    id: `bare-address-${id}`,
    types,
    match: { base },
    effect: { is: 'remedied', rule: { kind: 'address', takesId: true }, values: BARE, ask },
    about: `an address without a mask in \`${base.join('` or `')}\` of ${id}`,
    reason: 'Nautobot takes it for one with the longest mask, and crashes on what is no address.',
    fix: 'It is looked up among the addresses, with any mask.',
    proof: { get: `${list}?${key}=nonsense`, shows: { status: 500 } },
  };
}

export const ADDRESS_QUIRKS: readonly Quirk[] = [
  {
    id: 'mac-address',
    match: { base: ['mac_address'] },
    effect: { is: 'corrected', kind: 'mac' },
    about: '`mac_address`',
    reason: 'What is no MAC address crashes Nautobot, and a part matches only in colon form.',
    fix: 'The value is checked, and spelt with colons.',
    proof: { get: 'dcim/interfaces?mac_address=nonsense', shows: { status: 500 } },
  },
  checkedAs(
    'address',
    'address',
    ['ipam.ipaddress', 'ipam.ipaddressrange'],
    ['address', 'start_address', 'end_address', 'contains'],
    ['`address` on addresses, and the addresses of a range', 'What is no address crashes Nautobot or finds nothing.'],
    { get: 'ipam/ip-addresses?address=nonsense', shows: { status: 500 } },
  ),
  checkedAs(
    'prefix',
    'prefix',
    ['ipam.prefix', 'ipam.ipaddress'],
    ['prefix', 'prefix_exact'],
    ['`prefix` and `prefix_exact`', 'One value that is no prefix empties the answer for all.'],
    { get: 'ipam/prefixes?prefix=10.0.1.0/24&prefix=nonsense', shows: 'no row' },
  ),
  checkedAs(
    'network',
    'network',
    ['ipam.prefix'],
    ['within', 'within_include'],
    ['`within` and `within_include`', 'One value that is no network empties the answer for all.'],
    { get: 'ipam/prefixes?within=10.0.0.0/8&within=nonsense', shows: 'no row' },
  ),
  checkedAs(
    'contains',
    'addressOrNetwork',
    ['ipam.prefix'],
    ['contains'],
    ['`contains` on prefixes', 'Nautobot ignores what is no address.'],
    { get: 'ipam/prefixes?contains=nonsense', shows: 'every row' },
  ),
  ...([4, 6] as const).flatMap((version) =>
    Object.entries({
      'ipam.prefix': ['within', 'within_include', 'contains'],
      'ipam.ipaddress': ['prefix', 'prefix_exact'],
    }).map(
      ([type, base]): Quirk => ({
        id: `other-family-${type}-${version}`,
        types: [type],
        match: { base },
        effect: {
          is: 'remedied',
          values: version === 4 ? /^[^:]+$/ : /:/,
          ask: { OWN: { '{key}': '{values}', ip_version: version } },
        },
        about: `an IPv${version} network in \`${base.join('`, `')}\` of \`${type}\``,
        reason: 'Nautobot compares bytes, so it finds rows of the other family too.',
        fix: '`ip_version` is sent beside it.',
        proof: {
          get: `ipam/${type === 'ipam.prefix' ? 'prefixes' : 'ip-addresses'}?${base[0]}=${version === 4 ? '0.0.0.0' : '::'}/0`,
          shows: 'every row',
        },
      }),
    ),
  ),
  {
    id: 'crossed-masks',
    types: ['ipam.ipaddress'],
    match: { base: ['address'] },
    effect: {
      is: 'remedied',
      values: /\//,
      inLists: true,
      ask: { OWN: { address: '{values}' }, WHERE: { address: { in: '{values}' } } },
    },
    about: 'a list of addresses with masks',
    reason: "Nautobot lets each address have any of the list's masks.",
    fix: 'The rows are compared with the list.',
    proof: {
      get: 'ipam/ip-addresses?address=10.0.0.1/32&address=10.0.0.2/24',
      shows: { includesRowsOf: 'ipam/ip-addresses?address=10.0.0.1/24' },
    },
  },
  bareAddress(
    'interfaces',
    ['dcim.interface', 'virtualization.vminterface'],
    ['ip_addresses'],
    { ip_addresses: { some: BY_ADDRESS } },
    'dcim/interfaces',
  ),
  bareAddress(
    'devices and virtual machines',
    ['dcim.device', 'virtualization.virtualmachine'],
    ['ip_addresses'],
    { interfaces: { some: { ip_addresses: { some: BY_ADDRESS } } } },
    'dcim/devices',
  ),
  bareAddress(
    'the other types',
    [
      'virtualization.virtualmachine',
      'dcim.virtualdevicecontext',
      'dcim.interfaceredundancygroup',
      'vpn.vpntunnelendpoint',
    ],
    ['primary_ip4', 'primary_ip6', 'virtual_ip', 'source_ipaddress'],
    { '{base}': BY_ADDRESS },
    'virtualization/virtual-machines',
  ),
  {
    id: 'prefix-by-id',
    types: ['ipam.prefix', 'load_balancers.virtualserver'],
    match: { base: ['ancestors', 'prefix_and_descendants', 'source_nat_pool'] },
    effect: { is: 'corrected', kind: 'uuid', target: { type: 'ipam.prefix', by: 'id' } },
    about: '`ancestors` and `prefix_and_descendants` on prefixes, and `source_nat_pool`',
    reason: 'A CIDR crashes Nautobot, and a bare address stands for every prefix that starts there.',
    fix: 'They take ids. For a CIDR there are `contains`, `within_include` and the relation.',
    proof: { get: 'ipam/prefixes?ancestors=10.0.1.0/24', shows: { status: 500 } },
  },
];
