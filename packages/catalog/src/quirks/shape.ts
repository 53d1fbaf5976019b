import type { Quirk } from './quirk.js';

/** Selecting and sorting. */
export const SHAPE_QUIRKS: readonly Quirk[] = [
  {
    id: 'fields-ignored',
    types: ['core.objectchange', 'core.objecttype', 'core.job'],
    versions: { until: '4.5.1' },
    effect: { is: 'ignoresFields' },
    about: '`fields` on changes, jobs and object types',
    reason: 'NetBox sends whole rows.',
    fix: 'The client drops the other fields.',
    proof: { get: 'core/object-changes?fields=id', shows: { sends: 'time' } },
  },
  {
    id: 'sort-by-parent-device',
    types: ['dcim.device'],
    effect: { is: 'sorting', fields: /^parent_device$/, sortable: false },
    about: 'sorting devices by `parent_device`',
    reason: 'NetBox ignores it.',
    fix: 'It is refused.',
    proof: {
      get: 'dcim/devices?ordering=parent_device',
      shows: { sameOrderAs: 'dcim/devices?ordering=-parent_device' },
    },
  },
  {
    id: 'sort-by-mac-address',
    types: ['dcim.interface', 'virtualization.vminterface'],
    effect: { is: 'sorting', fields: /^mac_address$/, sortable: false },
    about: 'sorting interfaces by `mac_address`',
    reason: 'It crashes NetBox.',
    fix: 'It is refused; `primary_mac_address` sorts.',
    proof: { get: 'dcim/interfaces?ordering=mac_address', shows: { status: 500 } },
  },
  {
    id: 'token-allowed-addresses',
    types: ['users.token'],
    effect: { is: 'field', name: 'allowed_ips', kind: 'list' },
    about: 'the field `allowed_ips` of tokens',
    reason: 'NetBox sends it without declaring it.',
    fix: 'It can be selected.',
    proof: { get: 'users/tokens?fields=allowed_ips', shows: { sends: 'allowed_ips' } },
  },
  {
    id: 'circuit-assignments',
    versions: { until: '4.7' },
    types: ['circuits.circuit'],
    effect: { is: 'field', name: 'assignments' },
    about: 'the field `assignments` of circuits',
    reason: 'NetBox declares it and never sends it.',
    fix: 'Selecting it is refused; read `circuits.circuitgroupassignment`.',
    proof: { get: 'circuits/circuits', shows: { omits: 'assignments' } },
  },
  {
    id: 'range-asn-count',
    types: ['ipam.asnrange'],
    effect: { is: 'field', name: 'asn_count' },
    about: 'the field `asn_count` of ASN ranges',
    reason: 'NetBox declares it and never sends it.',
    fix: 'Selecting it is refused; count `ipam.asn` with `asn__gte` and `asn__lte`.',
    proof: { get: 'ipam/asn-ranges', shows: { omits: 'asn_count' } },
  },
];
