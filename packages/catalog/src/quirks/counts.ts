import { ANY, advice, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const COUNTED_AGAIN = 'It is counted again for each row that has children.';

function prefixesBelow(place: string, slug: string): Quirk {
  const [name, dashed, by] = [place.replace('_', ' '), place.replace('_', '-'), `${place}_id`];
  return {
    id: `${dashed}-prefix-count`,
    types: [`dcim.${place.replace('_', '')}`],
    effect: { is: 'recounted', fields: /^prefix_count$/, type: 'ipam.prefix', by },
    about: `\`prefix_count\` of ${name}s`,
    reason: `It leaves out descendants, unlike the other counts of a ${name} and the filter ${by}.`,
    fix: COUNTED_AGAIN,
    proof: {
      get: `dcim/${dashed}s?slug=${slug}`,
      shows: { field: 'prefix_count', isNotCountOf: `ipam/prefixes?${place}=${slug}` },
    },
  };
}

function inChildRoles(field: string, type: string, list: string): Quirk {
  return {
    id: `role-${field.replace('_', '-')}`,
    types: ['dcim.devicerole'],
    versions: { until: '4.3.7' },
    effect: { is: 'recounted', fields: new RegExp(`^${field}$`), type, by: 'role_id' },
    about: `\`${field}\` of device roles`,
    reason: 'It leaves out child roles, unlike the filter role_id.',
    fix: COUNTED_AGAIN,
    proof: { get: 'dcim/device-roles?slug=compute', shows: { field, isNotCountOf: `${list}?role=compute` } },
  };
}

/** Figures that differ from the number of rows which the matching filter gives. */
export const COUNT_QUIRKS: readonly Quirk[] = [
  prefixesBelow('region', 'south'),
  prefixesBelow('site_group', 'owned'),
  prefixesBelow('location', 'hall-a'),
  inChildRoles('device_count', 'dcim.device', 'dcim/devices'),
  inChildRoles('virtualmachine_count', 'virtualization.virtualmachine', 'virtualization/virtual-machines'),
  {
    id: 'contacts-counted-twice',
    types: ['tenancy.contactgroup'],
    versions: { until: '4.5.9' },
    effect: {
      is: 'recounted',
      fields: /^contact_count$/,
      type: 'tenancy.contact',
      by: 'group_id',
    },
    about: '`contact_count` of contact groups',
    reason: 'A contact is counted once for each group of the tree that it is in.',
    fix: COUNTED_AGAIN,
    proof: {
      get: 'tenancy/contact-groups?slug=finance',
      shows: { field: 'contact_count', isNotCountOf: 'tenancy/contacts?group=finance' },
    },
  },
  {
    id: 'circuit-ends-counted',
    types: ['dcim.site'],
    effect: { is: 'amended' },
    about: '`circuit_count` of sites',
    reason: 'It counts terminations, so a circuit with both ends at the site counts twice.',
    fix: 'Where a figure is above 1, the terminations are read, and such a circuit counts once.',
    proof: {
      get: 'dcim/sites?slug=loop-site',
      shows: { field: 'circuit_count', isNotCountOf: 'circuits/circuits?site=loop-site' },
    },
  },
  {
    id: 'virtual-circuits-counted',
    types: ['circuits.circuitgroup'],
    effect: {
      is: 'fieldNoted',
      fields: /^circuit_count$/,
      when: { type: 'circuits.circuitgroupassignment', finds: { member_type: 'circuits.virtualcircuit' } },
    },
    about: '`circuit_count` of circuit groups',
    reason: 'Virtual circuits are counted too.',
    fix: advice`For circuits alone, count circuits.circuit with ${condition({ circuit_group_assignments: { some: { group_id: ANY } } })}.`,
    proof: {
      get: 'circuits/circuit-groups?slug=uplinks',
      shows: {
        field: 'circuit_count',
        isNotCountOf: 'circuits/circuit-group-assignments?group=uplinks&member_type=circuits.circuit',
      },
    },
  },
  {
    id: 'site-vlan-count',
    types: ['dcim.site'],
    effect: { is: 'fieldNoted', fields: /^vlan_count$/, when: 'never' },
    about: '`vlan_count` of sites',
    reason: 'A VLAN that belongs to the site through its group is left out.',
    fix: advice`For those, count ipam.vlan with ${condition({ group: { scope: { 'dcim.site': { id: ANY } } } })}.`,
    proof: { get: 'dcim/sites?slug=loop-site', shows: { field: 'vlan_count', is: 0 } },
  },
  {
    id: 'vlan-utilization',
    types: ['ipam.vlangroup'],
    versions: { until: '4.4.5' },
    effect: { is: 'amended' },
    about: '`utilization` of VLAN groups that were edited',
    reason: 'NetBox can count one id too many in each range, so the figure is a little low.',
    fix: 'It is worked out from `vlan_count` and `vid_ranges`, on later releases too, which keep the stored size.',
    proof: { get: 'ipam/vlan-groups?slug=half-full', shows: { field: 'utilization', is: '33.33' } },
  },
  {
    id: 'vlan-groups-sorted-by-low-figure',
    types: ['ipam.vlangroup'],
    effect: { is: 'sortedByClient', fields: /^utilization$/ },
    about: 'sorting VLAN groups by `utilization`',
    reason: 'NetBox sorts by its own figure, which is low for a group that was edited before 4.4.5.',
    fix: 'The client sorts by the corrected field.',
    proof: {
      get: 'ipam/vlan-groups?slug=half-full',
      shows: { field: 'utilization', is: '33.33' },
      versions: { until: '4.4.5' },
    },
  },
];
