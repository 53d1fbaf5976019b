import type { Entry, Group } from './entry.js';

/** Filters such as `site_id`, for relations that are not trees: there the filter takes in the descendants too. */
function idFilters(relations: string): Record<string, string> {
  return Object.fromEntries(relations.split(' ').map((name) => [`${name}_id`, `${name}.id`]));
}

/** Before this release GraphQL runs a query for each row's generic relation, which is slower than REST. */
const GENERIC_PREFETCHED = { since: '4.6.8' };

const COMPONENT: readonly Group[] = [
  {
    plain: 'name label description',
    nested: 'device',
    filters: {
      device_id: 'device.id',
      device_type_id: 'device.device_type.id',
      device_role_id: 'device.role.id',
      device_role: 'device.role.slug',
    },
  },
  // From 4.3.6 REST compares a copy of the device's site and rack that the component keeps, and that can be stale.
  {
    versions: { until: '4.3.6' },
    filters: { site_id: 'device.site.id', site: 'device.site.slug', rack_id: 'device.rack.id' },
  },
  { versions: { since: '4.5.10' }, filters: { site_id: 'site.id', site: 'site.slug', rack_id: 'rack.id' } },
];

function component(list: string, input: string, ...own: Group[]): Entry {
  return { list, input, displayFrom: 'name label', groups: [...COMPONENT, ...own] };
}

function port(list: string, input: string, own: Group = {}): Entry {
  const cabled = { plain: 'mark_connected', choices: 'type', nested: 'module cable', filters: idFilters('module') };
  return component(list, input, cabled, own);
}

/** The types that grow large. Each also has `id`, `url`, `display_url`, `created` and `last_updated`. */
export const ENTRIES: Readonly<Record<string, Entry>> = {
  'dcim.interface': {
    ...port('interface_list', 'InterfaceFilter', {
      plain: 'enabled mgmt_only',
      numbers: 'mtu speed tx_power rf_channel_frequency rf_channel_width',
      choices: 'duplex mode rf_role rf_channel poe_mode poe_type',
      nested: 'parent bridge lag untagged_vlan qinq_svlan vrf primary_mac_address',
      filters: { ...idFilters('parent lag vrf'), enabled: 'enabled', mgmt_only: 'mgmt_only', type: 'type' },
    }),
    slowByRest: true,
  },
  'dcim.consoleport': port('console_port_list', 'ConsolePortFilter', { choices: 'speed' }),
  'dcim.consoleserverport': port('console_server_port_list', 'ConsoleServerPortFilter', { choices: 'speed' }),
  'dcim.powerport': port('power_port_list', 'PowerPortFilter', { numbers: 'maximum_draw allocated_draw' }),
  'dcim.poweroutlet': port('power_outlet_list', 'PowerOutletFilter', {
    plain: 'color',
    choices: 'status feed_leg',
    nested: 'power_port',
  }),
  'dcim.frontport': port('front_port_list', 'FrontPortFilter', { plain: 'color' }),
  'dcim.rearport': port('rear_port_list', 'RearPortFilter', { plain: 'color', numbers: 'positions' }),
  'dcim.inventoryitem': component('inventory_item_list', 'InventoryItemFilter', {
    plain: 'part_id serial asset_tag discovered',
    choices: 'status',
    nested: 'role manufacturer',
  }),
  'dcim.device': {
    list: 'device_list',
    input: 'DeviceFilter',
    displayFrom: 'name asset_tag',
    groups: [
      {
        plain: 'name serial asset_tag description comments',
        numbers: 'position latitude longitude vc_position vc_priority interface_count',
        choices: 'status face airflow',
        nested: 'device_type role tenant platform site location rack cluster virtual_chassis primary_ip4 primary_ip6',
        filters: { ...idFilters('site rack device_type cluster tenant'), site: 'site.slug', status: 'status' },
      },
    ],
  },
  'dcim.site': {
    list: 'site_list',
    input: 'SiteFilter',
    displayFrom: 'name',
    groups: [
      {
        plain: 'name slug facility description physical_address shipping_address comments',
        numbers: 'latitude longitude',
        choices: 'status',
        nested: 'region group tenant',
        filters: { ...idFilters('tenant'), status: 'status' },
      },
    ],
  },
  'dcim.rack': {
    list: 'rack_list',
    input: 'RackFilter',
    displayFrom: 'name facility_id',
    groups: [
      {
        plain: 'name facility_id serial asset_tag description comments desc_units',
        numbers: 'u_height starting_unit weight max_weight',
        choices: 'status form_factor width weight_unit airflow',
        nested: 'site location tenant role rack_type',
        filters: { ...idFilters('site role tenant'), status: 'status' },
      },
    ],
  },
  'dcim.cable': {
    list: 'cable_list',
    input: 'CableFilter',
    groups: [
      {
        plain: 'label color description comments',
        numbers: 'length',
        choices: 'status length_unit',
        nested: 'tenant',
        filters: { ...idFilters('tenant'), status: 'status' },
      },
    ],
  },
  'dcim.macaddress': {
    list: 'mac_address_list',
    input: 'MACAddressFilter',
    displayFrom: 'mac_address',
    groups: [
      { plain: 'mac_address description comments' },
      { versions: GENERIC_PREFETCHED, generic: { name: 'assigned_object', members: 'InterfaceType VMInterfaceType' } },
    ],
  },
  'ipam.ipaddress': {
    list: 'ip_address_list',
    input: 'IPAddressFilter',
    displayFrom: 'address',
    takeNull: 'vrf_id',
    groups: [
      {
        plain: 'address dns_name description comments',
        choices: 'status role',
        nested: 'vrf tenant nat_inside',
        filters: { ...idFilters('vrf tenant'), status: 'status', parent: 'parent' },
      },
      {
        versions: GENERIC_PREFETCHED,
        generic: { name: 'assigned_object', members: 'InterfaceType VMInterfaceType FHRPGroupType' },
      },
    ],
  },
  'ipam.prefix': {
    list: 'prefix_list',
    input: 'PrefixFilter',
    displayFrom: 'prefix',
    groups: [
      {
        plain: 'prefix is_pool mark_utilized description comments',
        choices: 'status',
        nested: 'vrf tenant vlan role',
        filters: { ...idFilters('vrf tenant vlan role'), status: 'status' },
      },
      {
        versions: GENERIC_PREFETCHED,
        generic: { name: 'scope', members: 'RegionType SiteGroupType SiteType LocationType' },
      },
    ],
  },
  'ipam.vlan': {
    list: 'vlan_list',
    input: 'VLANFilter',
    displayFrom: 'name vid',
    groups: [
      {
        plain: 'name description comments',
        numbers: 'vid',
        choices: 'status qinq_role',
        nested: 'site group tenant role',
        filters: { ...idFilters('site group tenant role'), status: 'status' },
      },
    ],
  },
  'virtualization.virtualmachine': {
    list: 'virtual_machine_list',
    input: 'VirtualMachineFilter',
    displayFrom: 'name',
    groups: [
      {
        plain: 'name serial description comments',
        numbers: 'vcpus memory disk',
        choices: 'status',
        nested: 'site cluster device role tenant platform primary_ip4 primary_ip6',
        filters: { ...idFilters('site cluster device tenant'), status: 'status' },
      },
    ],
  },
  'virtualization.vminterface': {
    list: 'vm_interface_list',
    input: 'VMInterfaceFilter',
    displayFrom: 'name',
    groups: [
      {
        plain: 'name description enabled',
        numbers: 'mtu',
        choices: 'mode',
        nested: 'virtual_machine parent bridge untagged_vlan vrf primary_mac_address',
        filters: { ...idFilters('virtual_machine vrf'), cluster_id: 'virtual_machine.cluster.id', enabled: 'enabled' },
      },
    ],
  },
};
