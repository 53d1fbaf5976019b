import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import { type Address, networkOf, parseAddress } from '../../packages/client/src/base/addresses.js';

/*
 * What each filter looks at, as paths from a row. A step is a field or a relation; `^` adds a row's ancestors, and a
 * last `?` asks only whether there is anything. A filter that is not listed looks at the field or relation of its name.
 */

export interface Meaning {
  /** A value at any of them will do. */
  paths: string[];
  /** Where values to try come from, if not from `paths`. */
  samples?: string;
  /** How the bare key compares, if not by equality. */
  test?: (stored: string, given: string) => boolean;
}

const covers = (outer: string, inner: string): boolean => {
  const [big, small] = [outer, inner].map(parseAddress) as [Address, Address];
  const fits = big.family === small.family && (small.length ?? 128) >= (big.length ?? 0);
  return fits && networkOf({ ...small, length: big.length }).value === big.value;
};
const hasPart = (stored: string, given: string): boolean => stored.toLowerCase().includes(given.toLowerCase());
const ends = (path: string): string[] =>
  [
    'interfaces',
    'console_ports',
    'console_server_ports',
    'front_ports',
    'rear_ports',
    'power_ports',
    'power_outlets',
  ].map((ports) => `${ports}.${path}`);
const COMPONENT = '(console(server)?port|power(port|outlet)|(front|rear)port|interface|devicebay|inventoryitem)';

/** By a pattern for `model key`, where a key's `_id` is left off. The first that fits is taken. */
const MEANINGS: Record<string, string | string[] | Meaning> = {
  // A tag's relations of these names lead to the rows that carry it.
  'tag (contacts|teams|dynamic_groups)': [],
  // The seed has a webhook for a type that the filter rejects, with its reason.
  'webhook content_types': [],
  // These fields hold the rows in between.
  'secretsgroup secrets': 'secrets.secret',
  'interfaceredundancygroup interfaces': 'interfaces.interface',
  '\\w+ (contacts|teams|dynamic_groups)': '$1',
  'configcontext (location|tenant_group)': '$1s',
  'configcontext device_family': 'device_families',
  'configcontext schema': 'config_context_schema',
  'virtualchassis (location|tenant)': 'master.$1',
  'virtualchassis tenant_group': 'master.tenant.tenant_group.^',
  'tenant tenant_group': 'tenant_group.^',
  '\\w+ tenant_group': 'tenant.tenant_group.^',
  'cable (location|rack|tenant)': ends('device.$1'),
  'cable device': ends('device'),
  'cable (termination_[ab](_type)?)': [],
  'circuit (cloud_network|provider_network)': 'circuit_terminations.$1',
  'circuit location': 'circuit_terminations.location.^',
  'circuit has_terminations': 'circuit_terminations.?',
  'provider location': 'circuits.circuit_terminations.location.^',
  [`${COMPONENT} location`]: 'device.location',
  'namespace location': 'location',
  'virtualmachine location': 'cluster.location.^',
  'powerfeed location': 'power_panel.location.^',
  'rackreservation (location|rack_group)': 'rack.$1.^',
  'device rack_group': 'rack.rack_group.^',
  '(?:prefix|vlan|tenant) locations?': 'locations.^',
  '\\w+ (location|rack_group)': '$1.^',
  '\\w+ subtree': '^',
  'prefix prefix_and_descendants': '^',
  'location content_type': 'location_type.content_types',
  'device (device_family|manufacturer|is_full_depth)': 'device_type.$1',
  'device (is_)?virtual_chassis_member': 'virtual_chassis.?',
  'device (radio_profiles|wireless_networks)': 'controller_managed_device_group.$1',
  'device has_(radio_profiles|wireless_networks)': 'controller_managed_device_group.$1.?',
  'controller wireless_networks': 'controller_managed_device_groups.wireless_networks',
  '\\w+ has_modules': 'module_bays.installed_module.?',
  '\\w+ has_primary_ip': ['primary_ip4.?', 'primary_ip6.?'],
  '\\w+ local_config_context_data': 'local_config_context_data.?',
  '(device|virtualmachine) has_ip_addresses': 'interfaces.ip_addresses.?',
  '(device|virtualmachine) ip_addresses': 'interfaces.ip_addresses.address',
  '(device|module|virtualmachine) mac_address': 'interfaces.mac_address',
  '(?:vm)?interface ip_addresses': 'ip_addresses.address',
  '(?:virtualmachine|virtualdevicecontext) (primary_ip[46])': '$1.address',
  '\\w+ (virtual_ip|source_ipaddress)': '$1.address',
  '(?:vm)?interface vlan': ['untagged_vlan', 'tagged_vlans'],
  'devicetype (console_port|console_server_port|power_port|power_outlet|interface|device_bay)s': '$1_templates.?',
  'devicetype pass_through_ports': 'front_port_templates.?',
  'module (manufacturer|module_family)': 'module_type.$1',
  'module is_installed': 'parent_module_bay.?',
  'module device': [
    'parent_module_bay.parent_device',
    'parent_module_bay.parent_module.parent_module_bay.parent_device',
  ],
  'interfacevdcassignment device': 'interface.device',
  'softwareversion device_types': 'software_image_files.device_types',
  'softwareimagefile software_version__platform': 'software_version.platform',
  '\\w+ controller_managed_device_groups__(\\w+)': 'controller_managed_device_groups.$1',
  'vminterface cluster': 'virtual_machine.cluster',
  'virtualmachine (cluster_group|cluster_type)': 'cluster.$1',
  'fileproxy job': 'job_result.job_model',
  'vrf prefix': 'prefixes',
  'prefix vlan_vid': 'vlan.vid',
  'prefix prefix_exact': 'prefix',
  'prefix within': { paths: ['prefix'], test: (stored, given) => stored !== given && covers(given, stored) },
  'prefix within_include': { paths: ['prefix'], test: (stored, given) => covers(given, stored) },
  'prefix contains': { paths: ['prefix'], test: covers },
  'ipaddress prefix(_exact)?': {
    paths: ['host'],
    samples: 'parent.prefix',
    test: (host, given) => covers(given, host),
  },
  'ipaddress (namespace|vrfs)': 'parent.$1',
  'ipaddress device': 'interfaces.device',
  'ipaddress virtual_machine': 'vm_interfaces.virtual_machine',
  'ipaddress has_interface_assignments': ['interfaces.?', 'vm_interfaces.?'],
  'vlan interfaces': ['interfaces_as_untagged', 'interfaces_as_tagged'],
  'vlan vm_interfaces': ['vminterfaces_as_untagged', 'vminterfaces_as_tagged'],
  '(device|inventoryitem|rack) serial': {
    paths: ['serial'],
    test: (stored, given) => stored.toLowerCase() === given.toLowerCase(),
  },
};

/** Paths may lead nowhere, and nothing can then be proved. */
export function meaningOf({ label, fields }: TypeModel, { base, kind, isJson }: FilterRule, isLoose: boolean): Meaning {
  if (isJson) return { paths: [] };
  if (base.startsWith('cf_')) return { paths: [`custom_fields.${base.slice(3)}`], ...(isLoose && { test: hasPart }) };
  const name = base.replace(/_id$/, '');
  const subject = `${label.split('.')[1]} ${name}`;
  for (const [source, meaning] of Object.entries(MEANINGS)) {
    const pattern = new RegExp(`^${source}$`);
    if (!pattern.test(subject)) continue;
    if (typeof meaning !== 'string' && !Array.isArray(meaning)) return meaning;
    const paths = [meaning].flat().map((path) => subject.replace(pattern, path));
    return { paths: base === 'vlan' ? paths.map((path) => `${path}.vid`) : paths };
  }
  if (fields.has(base)) return { paths: [base], ...(fields.get(base)?.kind === 'json' && { paths: [] }) };
  if (kind === 'boolean') return { paths: base.startsWith('has_') ? [`${base.slice(4)}.?`] : [] };
  return { paths: [fields.has(`${name}s`) && !fields.has(name) ? `${name}s` : name] };
}
