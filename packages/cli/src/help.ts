import { variableOf } from '@netbox-ts/shared/settings/product';
import { namedProduct } from './environment.js';

/** Each product's examples. They stand here, so that help does not wait for the client to load. */
export const HELP = {
  netbox: {
    name: 'NetBox',
    path: 'site.name',
    where: 'interface_count>48',
    since: 'time_after',
    measured: 'prefixes, ranges, VLAN groups or racks',
    examples: {
      get: 'dcim.device site.name=DM-Akron role=router --fields name,site.region.name --format csv',
      count: 'dcim.rack tenant!=null --by tenant.name --sum u_height',
      utilization: 'ipam.prefix status=active --limit 5',
      search: 'akron --types dcim.site,dcim.device',
      changes: 'device name=dmi01-akron-rtr01 action=update time_after=-7d',
      watch: 'ip dns_name__iew=.example.com --fields address,dns_name --state dns.json --once',
      topology: 'site=dm-akron --format svg > akron.svg',
      impact: 'device name=dmi01-akron-pdu01',
      related: 'ipam.prefix prefix=10.112.128.0/22 available-ips --limit 3',
      graphql: "'{ site_list { name } }'",
      describe: 'dcim.device filters',
      status: '--format json',
    },
  },
  nautobot: {
    name: 'Nautobot',
    path: 'location.name',
    where: 'rack.u_height>42',
    since: 'time__gte',
    measured: 'prefixes or racks',
    examples: {
      get: 'dcim.device location.name=Ashvale role=router --fields name,status,location.parent.name --format csv',
      count: 'dcim.rack tenant!=null --by tenant.name --sum u_height',
      utilization: 'ipam.prefix status=Active --limit 5',
      search: 'ash --types dcim.location,dcim.device',
      changes: 'dcim.device action=update',
      watch: 'ip dns_name__iew=.example.net --fields address,dns_name --state dns.json --once',
      topology: 'location.name=Ashvale --format svg > ashvale.svg',
      impact: 'device name=ash-router0',
      related: 'ipam.prefix prefix=10.0.3.0/24 available-ips --limit 3',
      graphql: "'{ locations { name } }'",
      describe: 'dcim.device filters',
      status: '--format json',
    },
  },
};

export type Help = (typeof HELP)['netbox'] & { variable(setting: string): string };

/** The words for the product that the variables name. */
export function helpOf(): Help {
  let product: keyof typeof HELP = 'netbox';
  try {
    product = namedProduct() ?? product;
  } catch {
    // Help is still shown. A command that runs reports what is wrong with the settings.
  }
  return { ...HELP[product], variable: (setting) => variableOf(product, setting) };
}
