/** NetBox's types that a search without `objectTypes` always asks. */
export const DEFAULT_SEARCH_TYPES = [
  'dcim.device',
  'dcim.site',
  'ipam.ipaddress',
  'dcim.interface',
  'dcim.rack',
  'ipam.vlan',
  'circuits.circuit',
  'virtualization.virtualmachine',
  'tenancy.tenant',
  'circuits.provider',
  'dcim.manufacturer',
] as const;

/** A search without `objectTypes` also asks these, and leaves out any that the token may not view. */
export const FURTHER_SEARCH_TYPES = [
  'ipam.prefix',
  'ipam.iprange',
  'ipam.aggregate',
  'ipam.vrf',
  'ipam.asn',
  'dcim.region',
  'dcim.sitegroup',
  'dcim.location',
  'dcim.devicetype',
  'dcim.macaddress',
  'virtualization.cluster',
  'tenancy.contact',
] as const;
