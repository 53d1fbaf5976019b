const times = (count, part) => Array.from({ length: Math.round(count) }, (_, at) => part(at));
const keys = (count, name) => Object.fromEntries(times(count, (at) => [name(at), 'a']));
const graphql = (query, variables = {}) => ['netbox_graphql', { query, variables, confirm: true }];
const racks = (f) => graphql('query($f: RackFilter) { rack_list(filters: $f) { id } }', { f });
const devices = (given) => ['netbox_get_objects', { object_type: 'dcim.device', ...given }];
const chain = (count, link) => times(count, link).reduce((rest, own) => ({ ...own, [own.name ? 'OR' : 'AND']: rest }));
const tree = (count) =>
  count < 4 ? { tags: { slug: { regex: 'a' } } } : { AND: tree((count - 2) / 2), NOT: tree((count - 2) / 2) };

/** Tool calls that are costly to check. At `scale` 1 each is just inside the server's limits, and at 10 far past them. */
export function worstInputs(scale = 1) {
  const n = (count) => count * scale;
  return {
    'unknown keys in a variable': racks(keys(n(290), (at) => `tenant_group_${at}`)),
    'unknown keys in a document': graphql(
      `{rack_list(filters:{${times(n(1500), (at) => `tenant_group${at}:1`)}}){id}}`,
    ),
    'unknown fields': graphql(`{device_list{${times(n(495), (at) => `interface_cuont${at}`)}}}`),
    'unknown types': graphql(`{device_list{${times(n(165), (at) => `...on DeviceInterfaceTyp${at}{id}`)}}}`),
    'unknown enum values': graphql(
      `{interface_list(filters:{${times(n(90), (at) => `type:TYPE_100GBASE_${at},AND:{`).join('')}${'}'.repeat(n(90))}}){id}}`,
    ),
    'undeclared variables': graphql(
      '{site_list{id}}',
      keys(n(290), (at) => `variable${at}`),
    ),
    'many variables': graphql(`query(${times(n(1500), (at) => `$v${at}:ID`)}){site_list{id}}`),
    'one field many times': graphql(`{site_list{${times(n(170), () => 'id')}}}`),
    'one argument many times': graphql(
      `{${times(n(35), () => 'site_list(filters:{name:{exact:"abcdefghijklmnop"}}){id}')}}`,
    ),
    'many fragments': graphql(
      `{site_list{${times(n(110), (at) => `...F${at}`)}}}${times(n(110), (at) => `fragment F${at} on SiteType{id}`)}`,
    ),
    'a chain of fragments': graphql(
      `{site_list{...F0}}${times(n(170), (at) => `fragment F${at} on SiteType{${at + 1 < n(170) ? `...F${at + 1}` : 'id'}}`)}`,
    ),
    'unused fragments': graphql(`{site_list{id}}${times(n(900), (at) => `fragment F${at} on A{...F${at + 1}}`)}`),
    'many operations': graphql(times(n(2000), (at) => `query Q${at}{a}`).join('')),
    'nested fragments': graphql(`{site_list{${'...{'.repeat(n(230))}id${'}'.repeat(n(230))}}}`),
    'a deep filter': racks(chain(n(55), () => ({ name: { exact: 'a' } }))),
    'one relation many times': racks(chain(n(55), () => ({ tags: { slug: { regex: 'a' } } }))),
    'a bushy filter': racks(tree(n(128))),
    'many addresses': graphql('query($a:[String!]){prefix_list(filters:{prefix:{in_list:$a}}){id}}', {
      a: times(n(990), (at) => `2001:db8:${(at + 1).toString(16)}::/48`),
    }),
    'long text in GraphQL': racks({ created: { range: { start: 'T'.repeat(n(45_000)), end: ' '.repeat(n(45_000)) } } }),
    'a long name': graphql(`{${'a'.repeat(n(29_000))}}`),
    'unknown filters': devices({ filters: keys(n(290), (at) => `device_type_manufacturer_${at}__ic`) }),
    'unknown custom fields': devices({ filters: keys(n(290), (at) => `cf_field${at}`) }),
    'unknown REST fields': devices({ fields: times(n(300), (at) => `primary_ip${at}`) }),
    'unknown sorts': devices({ ordering: times(n(300), (at) => `primary_ip${at}`).join() }),
    'a long list': devices({ filters: { mac_address: times(n(1990), (at) => at.toString(16).padStart(12, '0')) } }),
    'long text in REST': devices({
      filters: { name: `["${' "'.repeat(n(22_000))}`, created: `T${'1'.repeat(n(45_000))}` },
    }),
    'many branches': devices({ filters: { OR: times(n(45), (at) => ({ site: { name: `s${at}` } })) } }),
    'unknown keys in branches': devices({
      filters: { OR: times(n(45), (at) => ({ site: { [`tenant_grop${at}`]: 1 } })) },
    }),
    'deep relations': devices({
      filters: times(n(2), String).reduce((some) => ({ site: { devices: { some } } }), { name: 'a' }),
    }),
    'unknown paths to select': devices({ fields: times(n(300), (at) => `site.region.parent.nmae${at}`) }),
    'unknown paths to group by': [
      'netbox_group_by',
      { object_type: 'dcim.device', by: times(n(50), (at) => `site.tenant.grop${at}`) },
    ],
    'long paths to group by': [
      'netbox_group_by',
      { object_type: 'dcim.site', by: times(n(10), (at) => `region.${'parent.'.repeat(at)}name`) },
    ],
    'branches under a utilization': [
      'netbox_utilization',
      { object_type: 'dcim.rack', filters: { OR: times(n(45), (at) => ({ [`tenant_grop${at}`]: 1 })) } },
    ],
    'unknown arguments': devices(keys(n(290), (at) => `argument${at}`)),
    'unknown types to search': [
      'netbox_search_objects',
      { query: 'a', object_types: times(n(300), (at) => `dcim.dev${at}`) },
    ],
    'unknown fields to search': ['netbox_search_objects', { query: 'a', fields: times(n(300), (at) => `field${at}`) }],
    'a long GraphQL type': ['netbox_graphql_schema', { type: 'a_'.repeat(n(45_000)) }],
  };
}
