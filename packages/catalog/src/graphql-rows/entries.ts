import type { VersionRange } from '../version.js';

/** What GraphQL can give of one object type. Lists of names are separated by spaces. */
export interface Entry extends Omit<Group, 'versions'> {
  /** Its name in GraphQL: `IPAddress` has the root field `ip_address_list` and the input type `IPAddressFilter`. */
  readonly model: string;
  /** REST loads cables and paths for each row whatever `fields` says, so its rows cost ten times the usual. */
  readonly slowByRest?: true;
  /** The columns that NetBox makes `display` from. Unless they are selected too, it runs a query for each row. */
  readonly displayFrom?: string;
  /** The filters by a relation's id that are also proved for `null`, which asks for the rows without one. */
  readonly takeNull?: string;
  /** A relation to one of several types, which REST gives as `<name>_type` and `<name>_id`. */
  readonly generic?: { readonly name: string; readonly members: string };
  /** Further fields and filters, which it shares with other types or has only in some releases. */
  readonly groups?: readonly Group[];
}

/** Fields and filters that hold in the same releases. */
export interface Group {
  readonly versions?: VersionRange;
  /** Text and booleans, which both APIs spell alike. */
  readonly plain?: string;
  /** GraphQL sends decimals and large integers as text. */
  readonly numbers?: string;
  readonly choices?: string;
  /** Relations to one object. */
  readonly nested?: string;
  /** For each REST filter, the path of the column that it compares, such as `device.role.slug`. */
  readonly filters?: Readonly<Record<string, string>>;
}

/** Filters such as `site_id`, for relations that are not trees: there the filter takes in the descendants too. */
function idFilters(relations: string): Record<string, string> {
  return Object.fromEntries(relations.split(' ').map((name) => [`${name}_id`, `${name}.id`]));
}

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

function component(model: string, ...own: Group[]): Entry {
  return { model, displayFrom: 'name label', groups: [...COMPONENT, ...own] };
}

function port(model: string, own: Group = {}): Entry {
  const cabled = { plain: 'mark_connected', choices: 'type', nested: 'module cable', filters: idFilters('module') };
  return component(model, cabled, own);
}

/** The types that grow large. Each also has `id`, `url`, `display_url`, `created`, `last_updated`, `tags` and `custom_fields`. */
export const ENTRIES: Readonly<Record<string, Entry>> = {
  'dcim.interface': {
    ...port('Interface', {
      plain: 'enabled mgmt_only',
      numbers: 'mtu speed tx_power rf_channel_frequency rf_channel_width',
      choices: 'duplex mode rf_role rf_channel poe_mode poe_type',
      nested: 'parent bridge lag untagged_vlan qinq_svlan vrf primary_mac_address',
      filters: { ...idFilters('parent lag vrf'), enabled: 'enabled', mgmt_only: 'mgmt_only', type: 'type' },
    }),
    slowByRest: true,
  },
  'dcim.consoleport': port('ConsolePort', { choices: 'speed' }),
  'dcim.consoleserverport': port('ConsoleServerPort', { choices: 'speed' }),
  'dcim.powerport': port('PowerPort', { numbers: 'maximum_draw allocated_draw' }),
  'dcim.poweroutlet': port('PowerOutlet', {
    plain: 'color',
    choices: 'status feed_leg',
    nested: 'power_port',
  }),
  'dcim.frontport': port('FrontPort', { plain: 'color' }),
  'dcim.rearport': port('RearPort', { plain: 'color', numbers: 'positions' }),
  'dcim.inventoryitem': component('InventoryItem', {
    plain: 'part_id serial asset_tag discovered',
    choices: 'status',
    nested: 'role manufacturer',
  }),
  'dcim.device': {
    model: 'Device',
    displayFrom: 'name asset_tag',
    plain: 'name serial asset_tag description comments',
    numbers: 'position latitude longitude vc_position vc_priority interface_count',
    choices: 'status face airflow',
    nested: 'device_type role tenant platform site location rack cluster virtual_chassis primary_ip4 primary_ip6',
    filters: { ...idFilters('site rack device_type cluster tenant'), site: 'site.slug', status: 'status' },
  },
  'dcim.site': {
    model: 'Site',
    displayFrom: 'name',
    plain: 'name slug facility description physical_address shipping_address comments',
    numbers: 'latitude longitude',
    choices: 'status',
    nested: 'region group tenant',
    filters: { ...idFilters('tenant'), status: 'status' },
  },
  'dcim.rack': {
    model: 'Rack',
    displayFrom: 'name facility_id',
    plain: 'name facility_id serial asset_tag description comments desc_units',
    numbers: 'u_height starting_unit weight max_weight',
    choices: 'status form_factor width weight_unit airflow',
    nested: 'site location tenant role rack_type',
    filters: { ...idFilters('site role tenant'), status: 'status' },
  },
  'dcim.cable': {
    model: 'Cable',
    plain: 'label color description comments',
    numbers: 'length',
    choices: 'status length_unit',
    nested: 'tenant',
    filters: { ...idFilters('tenant'), status: 'status' },
  },
  'dcim.macaddress': {
    model: 'MACAddress',
    displayFrom: 'mac_address',
    plain: 'mac_address description comments',
    generic: { name: 'assigned_object', members: 'InterfaceType VMInterfaceType' },
  },
  'ipam.ipaddress': {
    model: 'IPAddress',
    displayFrom: 'address',
    takeNull: 'vrf_id',
    plain: 'address dns_name description comments',
    choices: 'status role',
    nested: 'vrf tenant nat_inside',
    filters: { ...idFilters('vrf tenant'), status: 'status', parent: 'parent' },
    generic: { name: 'assigned_object', members: 'InterfaceType VMInterfaceType FHRPGroupType' },
  },
  'ipam.prefix': {
    model: 'Prefix',
    displayFrom: 'prefix',
    plain: 'prefix is_pool mark_utilized description comments',
    choices: 'status',
    nested: 'vrf tenant vlan role',
    filters: { ...idFilters('vrf tenant vlan role'), status: 'status' },
    generic: { name: 'scope', members: 'RegionType SiteGroupType SiteType LocationType' },
  },
  'ipam.vlan': {
    model: 'VLAN',
    displayFrom: 'name vid',
    plain: 'name description comments',
    numbers: 'vid',
    choices: 'status qinq_role',
    nested: 'site group tenant role',
    filters: { ...idFilters('site group tenant role'), status: 'status' },
  },
  'virtualization.virtualmachine': {
    model: 'VirtualMachine',
    displayFrom: 'name',
    plain: 'name serial description comments',
    numbers: 'vcpus memory disk',
    choices: 'status',
    nested: 'site cluster device role tenant platform primary_ip4 primary_ip6',
    filters: { ...idFilters('site cluster device tenant'), status: 'status' },
  },
  'virtualization.vminterface': {
    model: 'VMInterface',
    displayFrom: 'name',
    plain: 'name description enabled',
    numbers: 'mtu',
    choices: 'mode',
    nested: 'virtual_machine parent bridge untagged_vlan vrf primary_mac_address',
    filters: { ...idFilters('virtual_machine vrf'), cluster_id: 'virtual_machine.cluster.id', enabled: 'enabled' },
  },
};
