/** Nautobot's types that a search without `objectTypes` asks: `types` always, and `further` where the token may view them. */
export const NAUTOBOT_SEARCH_TYPES = {
  types: [
    'dcim.device',
    'dcim.location',
    'ipam.ipaddress',
    'dcim.interface',
    'dcim.rack',
    'ipam.vlan',
    'circuits.circuit',
    'virtualization.virtualmachine',
    'tenancy.tenant',
    'circuits.provider',
    'dcim.manufacturer',
  ],
  further: ['ipam.prefix', 'ipam.vrf', 'ipam.namespace', 'dcim.devicetype', 'virtualization.cluster', 'extras.contact'],
} as const;
