import type { CatalogType } from '../catalog.js';
import { itemOf, type Outline } from './outline.js';

/** The ways back that their names do not give away, by `label.field`. */
const REVERSES: Readonly<Record<string, string>> = {
  'dcim.device.parent_bay': 'installed_device',
  'dcim.devicebay.device': 'device_bays',
  'dcim.devicebay.installed_device': 'parent_bay',
  'dcim.interface.parent_interface': 'child_interfaces',
  'dcim.interface.bridge': 'bridged_interfaces',
  'dcim.interface.lag': 'member_interfaces',
  'dcim.interface.untagged_vlan': 'interfaces_as_untagged',
  'dcim.interface.tagged_vlans': 'interfaces_as_tagged',
  'dcim.powerfeed.power_panel': 'power_feeds',
  'dcim.powerfeed.destination_panel': 'feeders',
  'dcim.virtualdevicecontext.primary_ip4': 'ip4_vdcs',
  'dcim.virtualdevicecontext.primary_ip6': 'ip6_vdcs',
  'extras.dynamicgroup.tenant': 'managed_dynamic_groups',
  'extras.job.default_job_queue': 'default_for_jobs',
  'ipam.ipaddress.nat_inside': 'nat_outside_list',
  'ipam.ipaddress.nat_outside_list': 'nat_inside',
  'ipam.vrf.export_targets': 'exporting_vrfs',
  'ipam.vrf.import_targets': 'importing_vrfs',
  'virtualization.virtualmachine.primary_ip4': 'primary_ip4_for_virtual_machines',
  'virtualization.virtualmachine.primary_ip6': 'primary_ip6_for_virtual_machines',
  'virtualization.vminterface.parent_interface': 'child_interfaces',
  'virtualization.vminterface.bridge': 'bridged_interfaces',
  'virtualization.vminterface.untagged_vlan': 'vminterfaces_as_untagged',
  'virtualization.vminterface.tagged_vlans': 'vminterfaces_as_tagged',
  'vpn.vpntunnel.endpoint_a': 'endpoint_a_vpn_tunnels',
  'vpn.vpntunnel.endpoint_z': 'endpoint_z_vpn_tunnels',
  'vpn.vpntunnelendpoint.source_interface': 'vpn_tunnel_endpoints_src_int',
  'vpn.vpntunnelendpoint.tunnel_interface': 'vpn_tunnel_endpoints_tunnel',
};

/** Django's makeshift names, and the groups that a row is a member of. */
const NOT_WAYS_BACK = /_set$|^dynamic_groups$/;

/**
 * Gives each link the name that Nautobot has for its way back, such as `member_interfaces` for an interface's `lag`.
 * GraphQL lists those names without saying which link each belongs to, so a doubtful one is left out.
 */
export function nameReverses(types: Record<string, CatalogType>, outline: Outline): Record<string, CatalogType> {
  for (const [label, holder] of Object.entries(types)) {
    const links = Object.entries(holder.fields).filter(([, { target }]) => target);
    for (const [name, field] of links) {
      const target = types[field.target as string] as CatalogType;
      const rivals = links.filter(([, other]) => other.target === field.target).length > 1;
      const ways = Object.entries(outline.types[`${target.schema}Type`] ?? {})
        .filter(([way, type]) => itemOf(type) === `${holder.schema}Type` && !NOT_WAYS_BACK.test(way))
        .map(([way]) => way);
      const open = ways.filter((way) => target.fields[way]?.kind !== 'object');
      const reverse =
        ways.find((way) => way === REVERSES[`${label}.${name}`]) ??
        open.find((way) => way === (rivals ? `${name}_for` : holder.graphql)) ??
        (!rivals && open.length === 1 && open[0]);
      if (reverse) field.reverse = reverse;
    }
  }
  return types;
}
