import type { Quirk } from './quirk.js';

/** NetBox ignores a sort by these fields, so a list comes in the same order both ways. */
function sortIgnored(types: readonly string[], list: string, fields: readonly string[], what?: string): Quirk {
  const [field = ''] = fields;
  const names = fields.map((name) => `\`${name}\``).join(' or ');
  return {
    id: `sort-by-${field.replace('_', '-')}`,
    types,
    effect: { is: 'sorting', fields: new RegExp(`^(${fields.join('|')})$`), sortable: false },
    about: what ? `sorting ${what} by ${names}` : `sorting by ${names}`,
    reason: 'NetBox ignores it.',
    fix: 'The client sorts.',
    proof: { get: `${list}?ordering=${field}`, shows: { sameOrderAs: `${list}?ordering=-${field}` } },
  };
}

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
    id: 'context-always-computed',
    types: ['dcim.device', 'virtualization.virtualmachine'],
    versions: { until: '4.7' },
    effect: { is: 'excluded', fields: /^config_context$/ },
    about: '`fields` without `config_context`',
    reason: 'NetBox works out the config context of every row all the same, which is slow.',
    fix: 'It sends `exclude=config_context` too.',
    proof: { get: 'dcim/devices?exclude=config_context', shows: { omits: 'config_context' } },
  },
  {
    id: 'changed-object-without-form',
    types: ['core.objectchange'],
    versions: { since: '4.6.6', until: '4.7.3' },
    effect: {
      is: 'readInParts',
      field: 'changed_object',
      partsBy: 'changed_object_type',
      exception: 'SerializerNotFound',
    },
    about: 'a page of changes that holds one to a port mapping',
    reason: 'It crashes NetBox.',
    fix: 'The page is read again in parts, and `changed_object` is null for that change.',
    proof: { get: 'core/object-changes?changed_object_type=dcim.portmapping', shows: { status: 500 } },
  },
  sortIgnored(['dcim.device'], 'dcim/devices', ['parent_device'], 'devices'),
  {
    id: 'sort-by-mac-address',
    types: ['dcim.interface', 'virtualization.vminterface'],
    effect: { is: 'sorting', fields: /^mac_address$/, sortable: false },
    about: 'sorting interfaces by `mac_address`',
    reason: 'It crashes NetBox.',
    fix: 'The client sorts.',
    proof: { get: 'dcim/interfaces?ordering=mac_address', shows: { status: 500 } },
  },
  {
    ...sortIgnored(['ipam.aggregate', 'ipam.prefix', 'ipam.iprange', 'ipam.ipaddress'], 'ipam/prefixes', ['family']),
    fix: 'The client sorts.',
  },
  sortIgnored(['ipam.prefix'], 'ipam/prefixes', ['children'], 'prefixes'),
  sortIgnored(['dcim.rackreservation'], 'dcim/rack-reservations', ['unit_count'], 'rack reservations'),
  {
    ...sortIgnored(['ipam.service', 'ipam.servicetemplate'], 'ipam/services', ['protocol', 'ports'], 'services'),
    versions: { since: '4.7' },
  },
  sortIgnored(['extras.customfieldchoiceset'], 'extras/custom-field-choice-sets', ['choices_count'], 'choice sets'),
  sortIgnored(['extras.taggeditem'], 'extras/tagged-objects', ['object_type'], 'tagged objects'),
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
    versions: { until: '4.7.3' },
    types: ['circuits.circuit'],
    effect: { is: 'field', name: 'assignments' },
    about: 'the field `assignments` of circuits',
    reason: 'NetBox declares it and never sends it.',
    fix: 'Selecting it is refused; include `circuit_group_assignments`.',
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
