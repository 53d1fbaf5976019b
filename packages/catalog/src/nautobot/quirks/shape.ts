import type { Quirk } from '../../quirks/quirk.js';
import { MODULAR_COMPONENTS } from './references.js';

/** Nautobot ignores a sort by the field, which it works out from these columns. */
function sortedAs(type: string, list: string, field: string, columns: readonly string[]): Quirk {
  return {
    id: `sort-by-${field}`,
    types: [type],
    effect: { is: 'sorting', fields: new RegExp(`^${field}$`), sortable: true, sortAs: columns },
    about: `sorting \`${type}\` by \`${field}\``,
    reason: 'Nautobot ignores it.',
    fix: `It is sent as \`${columns.join()}\`.`,
    proof: { get: `${list}?sort=${field},id`, shows: { sameOrderAs: `${list}?sort=-${field},id` } },
  };
}

/** Selecting and sorting. */
export const SHAPE_QUIRKS: readonly Quirk[] = [
  {
    id: 'opt-in-fields',
    effect: { is: 'optIn', fields: /^(computed_fields|relationships|config_context)$/ },
    about: '`computed_fields`, `relationships` and `config_context`',
    reason: 'Nautobot sends them only on request.',
    fix: 'They are asked for when `fields` names them.',
    proof: { get: 'dcim/devices', shows: { omits: 'computed_fields' } },
  },
  sortedAs('ipam.prefix', 'ipam/prefixes', 'prefix', ['ip_version', 'network', 'prefix_length']),
  sortedAs('ipam.ipaddress', 'ipam/ip-addresses', 'address', ['ip_version', 'host', 'mask_length']),
  sortedAs('ipam.ipaddressrange', 'ipam/ip-address-ranges', 'start_address', ['ip_version', 'start_host']),
  sortedAs('ipam.ipaddressrange', 'ipam/ip-address-ranges', 'end_address', ['ip_version', 'end_host']),
  {
    id: 'sort-ignored',
    effect: {
      is: 'sorting',
      fields: /^(cable|cable_peer_type|connected_endpoint_\w+|ip_address_count|terminations?(_[ab]_(id|type))?)$/,
      sortable: false,
    },
    types: [...MODULAR_COMPONENTS, 'dcim.interface', 'dcim.powerfeed', 'dcim.cable', 'circuits.circuittermination'],
    about:
      "sorting by a port's `cable` or `ip_address_count`, by a cable's ends, and as on every type by `display`, a list or a custom field",
    reason: 'Nautobot ignores what is no column, and repeats rows under a sort by a list.',
    fix: 'The client sorts.',
    proof: { get: 'dcim/console-ports?sort=cable,id', shows: { sameOrderAs: 'dcim/console-ports?sort=-cable,id' } },
  },
  {
    id: 'sort-by-namespace',
    types: ['ipam.ipaddress', 'ipam.ipaddressrange'],
    effect: { is: 'sorting', fields: /^namespace$/, sortable: false },
    about: 'sorting addresses and ranges by `namespace`',
    reason: "Nautobot ignores it, since the namespace is the parent's.",
    fix: 'The client sorts.',
    proof: {
      get: 'ipam/ip-addresses?address=10.0.1.1&sort=namespace,id',
      shows: { sameOrderAs: 'ipam/ip-addresses?address=10.0.1.1&sort=-namespace,id' },
    },
  },
];
