import { MEASURED_TYPES, MEASURES } from './meanings.js';
import type { Quirk } from './quirk.js';

const TREES = [
  'dcim.region',
  'dcim.sitegroup',
  'dcim.location',
  'dcim.devicerole',
  'dcim.platform',
  'tenancy.tenantgroup',
  'tenancy.contactgroup',
  'wireless.wirelesslangroup',
];

/** Sorts that NetBox carries out, in another order than their name suggests. */
export const ORDER_QUIRKS: readonly Quirk[] = [
  {
    id: 'sort-by-tree',
    effect: {
      is: 'sortedByClient',
      fields: /./,
      target: TREES,
    },
    about: 'sorting by a region, location, role or another object that nests',
    reason: 'Rows come in the order in which NetBox holds those objects, which is not that of their names.',
    fix: 'The client sorts by the names.',
    proof: { get: 'dcim/sites?ordering=region&region_id__n=null', shows: { unsortedBy: 'region.name' } },
  },
  {
    id: 'sort-by-owner-first',
    effect: {
      is: 'sortedByClient',
      fields: /./,
      target: ['dcim.rack', 'dcim.devicetype', 'dcim.moduletype', 'dcim.racktype', 'dcim.interface', 'ipam.vlan'],
    },
    about: 'sorting by a rack, a device type, an interface or a VLAN',
    reason: 'NetBox sorts those by their site, manufacturer or device first, and only then by their name.',
    fix: 'The client sorts by the names.',
    proof: { get: 'dcim/devices?ordering=device_type', shows: { unsortedBy: 'device_type.model' } },
  },
  {
    id: 'sort-ignores-units',
    types: MEASURED_TYPES,
    effect: { is: 'sortedByClient', fields: MEASURES },
    about: 'sorting by `length`, `distance`, `weight` or a dimension of a rack',
    reason: 'The bare number is sorted, whatever its unit: 50 cm comes after 2 km.',
    fix: 'The client sorts by the amount with its unit.',
    proof: { get: 'dcim/cables?ordering=length&length__gt=0', shows: { sortedBy: 'length' } },
  },
  {
    id: 'sort-by-mask-first',
    types: ['ipam.ipaddress', 'ipam.iprange'],
    effect: { is: 'sortedByClient', fields: /^((start|end)_)?address$/ },
    about: 'sorting by `address`, `start_address` or `end_address`',
    reason: 'Addresses are sorted by their network and mask first, so 10.0.0.9/24 comes before 10.0.0.1/32.',
    fix: 'The client sorts by the host part.',
    proof: { get: 'ipam/ip-addresses?ordering=address&parent=198.18.77.0/24', shows: { unsortedBy: 'address' } },
  },
];
