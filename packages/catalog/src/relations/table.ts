/** What the OpenAPI document does not tell of relations. The live tests prove every link against its filter. */

const PLACES = ['dcim.region', 'dcim.sitegroup', 'dcim.site', 'dcim.location'];
const INTERFACES = ['dcim.interface', 'virtualization.vminterface'];
const PORTS = [
  'consoleport',
  'consoleserverport',
  'frontport',
  'interface',
  'poweroutlet',
  'powerport',
  'rearport',
].map((model) => `dcim.${model}`);
const COMPONENTS = [...PORTS, 'dcim.coolingintake', 'dcim.coolingoutflow'];

/** The types that a generic field can name, by `label.field`. One that is not listed can name any type. */
export const GENERIC_TARGETS: Readonly<Record<string, readonly string[]>> = {
  'circuits.circuitgroupassignment.member': ['circuits.circuit', 'circuits.virtualcircuit'],
  'circuits.circuittermination.termination': [...PLACES, 'circuits.providernetwork'],
  'dcim.cabletermination.termination': [...PORTS, 'dcim.powerfeed', 'circuits.circuittermination'],
  'dcim.inventoryitem.component': COMPONENTS,
  'dcim.inventoryitemtemplate.component': COMPONENTS.map((label) => `${label}template`),
  'dcim.macaddress.assigned_object': INTERFACES,
  'extras.eventrule.action_object': ['extras.webhook', 'extras.script', 'extras.notificationgroup'],
  'ipam.fhrpgroupassignment.interface': INTERFACES,
  'ipam.ipaddress.assigned_object': [...INTERFACES, 'ipam.fhrpgroup'],
  'ipam.prefix.scope': PLACES,
  'ipam.service.parent': ['dcim.device', 'virtualization.virtualmachine', 'ipam.fhrpgroup'],
  'ipam.vlangroup.scope': [
    ...PLACES,
    'dcim.rackgroup',
    'dcim.rack',
    'virtualization.clustergroup',
    'virtualization.cluster',
  ],
  'virtualization.cluster.scope': PLACES,
  'vpn.l2vpntermination.assigned_object': [...INTERFACES, 'ipam.vlan'],
  'vpn.tunneltermination.termination': INTERFACES,
  'wireless.wirelesslan.scope': PLACES,
};

/**
 * Of the generic fields that can name any type, these give a backward relation, to each type that has this filter.
 * The others, such as bookmarks, would crowd every type's list of relations.
 */
export const BACKWARD_WHERE_FILTER: Readonly<Record<string, string>> = {
  'core.objectchange.changed_object': 'last_updated',
  'extras.journalentry.assigned_object': 'tag',
  'tenancy.contactassignment.object': 'contact',
};

/** Fields that are declared without the type that they hold. */
export const UNDECLARED_TARGETS: Readonly<Record<string, string>> = {
  'circuits.circuit.termination_a': 'circuits.circuittermination',
  'circuits.circuit.termination_z': 'circuits.circuittermination',
  'dcim.cabletermination.cable': 'dcim.cable',
  'dcim.frontport.rear_port': 'dcim.rearport',
  'ipam.asn.sites': 'dcim.site',
};

/** Fields that only mirror a link which the other type holds, so they add no backward relation of their own. */
export const MIRRORS =
  /\.(accounts|bridge_interfaces|installed_module|l2vpn_termination|mac_addresses|members|nat_outside|parent_device|rules|termination_[az]|wireless_link|result|primary_ip)$|^ipam\.(asn\.sites|fhrpgroup\.ip_addresses)$|^users\.objectpermission\.(groups|users)$/;

/** Links whose filter is not named after their field, by field. */
export const OTHER_FILTERS: Readonly<Record<string, { key: string; finds: 'exact' | 'wider' }>> = {
  untagged_vlan: { key: 'vlan_id', finds: 'wider' },
  tagged_vlans: { key: 'vlan_id', finds: 'wider' },
  ipaddresses: { key: 'ip_address_id', finds: 'exact' },
};
