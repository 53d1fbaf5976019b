// Everyday questions on the seeded data. Each `answer` is what its `sql` gives on NetBox 4.3.3's database, in any order.
// `ask` makes the tool calls and only picks values out of their results. A language model that knew the seed wrote
// them, so they show what the tools can do in few calls, and not what another model will do.

const valuesOf = (rows, ...keys) =>
  rows.map((row) => (keys.length > 0 ? keys.map((key) => row[key]) : Object.values(row)));
const list = (given) => async (call) => valuesOf((await call('netbox_get_objects', { limit: 50, ...given })).results);
const count = (given) => async (call) => [
  [(await call('netbox_get_objects', { fields: ['id'], limit: 1, ...given })).count],
];
const groups = (given) => async (call) => valuesOf((await call('netbox_group_by', given)).groups);

export const QUESTIONS = [
  {
    topic: 'inventory',
    question: 'In which site and region is alpha-rtr1, and who makes it?',
    sql: `select s.name, r.name, m.name from dcim_device d join dcim_site s on s.id = d.site_id
      join dcim_region r on r.id = s.region_id join dcim_devicetype t on t.id = d.device_type_id
      join dcim_manufacturer m on m.id = t.manufacturer_id where d.name = 'alpha-rtr1'`,
    answer: [['Alpha-Site', 'North Coast', 'Anvil Networks']],
    ask: list({
      object_type: 'dcim.device',
      filters: { name: 'alpha-rtr1' },
      fields: ['site.name', 'site.region.name', 'device_type.manufacturer.name'],
    }),
  },
  {
    topic: 'inventory',
    question: 'How many devices do we have of each manufacturer?',
    sql: `select m.name, count(*) from dcim_device d join dcim_devicetype t on t.id = d.device_type_id
      join dcim_manufacturer m on m.id = t.manufacturer_id group by 1`,
    answer: [
      ['Anvil Networks', 1],
      ['Birch Systems', 3],
      ['Cobalt Parts', 8],
    ],
    ask: groups({ object_type: 'dcim.device', by: ['device_type.manufacturer.name'] }),
  },
  {
    topic: 'inventory',
    question: 'Which switches are at sites that are not active yet?',
    sql: `select d.name, s.name, s.status from dcim_device d join dcim_site s on s.id = d.site_id
      join dcim_devicerole r on r.id = d.role_id where r.name = 'Switch' and s.status <> 'active'`,
    answer: [['bravo-sw1', 'Bravo Depot', 'planned']],
    ask: list({
      object_type: 'dcim.device',
      filters: { role: { name: 'Switch' }, site: { status__n: 'active' } },
      fields: ['name', 'site.name', 'site.status'],
    }),
  },
  {
    topic: 'inventory',
    question: 'How many circuits does each provider have, and at what committed rate in all?',
    sql: `select p.name, count(*), sum(c.commit_rate) from circuits_circuit c
      join circuits_provider p on p.id = c.provider_id group by 1`,
    answer: [
      ['Aurora Transit', 2, 1000000],
      ['Beacon Fibre', 1, 50000],
      ['Cedar Link', 1, null],
    ],
    ask: groups({ object_type: 'circuits.circuit', by: ['provider.name'], sum: ['commit_rate'] }),
  },
  {
    topic: 'capacity',
    question: "Which cluster's virtual machines take the most memory, and how many vCPUs do they have?",
    sql: `select c.name, count(*), sum(v.memory), sum(v.vcpus) from virtualization_virtualmachine v
      join virtualization_cluster c on c.id = v.cluster_id group by 1 order by 3 desc nulls last limit 1`,
    answer: [['Alpha cluster', 1, 8192, 4]],
    ask: groups({
      object_type: 'virtualization.virtualmachine',
      by: ['cluster.name'],
      sum: ['memory', 'vcpus'],
      ordering: '-sum.memory',
      limit: 1,
    }),
  },
  {
    topic: 'capacity',
    question: 'Which rack has the most free units, and where is it?',
    sql: `select r.name, s.name, r.u_height - count(u) / 2.0 from dcim_rack r join dcim_site s on s.id = r.site_id
      left join lateral (
        select generate_series(d.position, d.position + t.u_height - 0.5, 0.5) u from dcim_device d
          join dcim_devicetype t on t.id = d.device_type_id where d.rack_id = r.id and not t.exclude_from_utilization
        union select unit + half from dcim_rackreservation v, unnest(v.units) unit, unnest('{0,0.5}'::numeric[]) half
          where v.rack_id = r.id
      ) used on true group by r.id, s.name order by 3 desc limit 1`,
    answer: [['A-01', 'Alpha-Site', 42]],
    async ask(call) {
      const given = { object_type: 'dcim.rack', fields: ['name', 'site.name'], ordering: '-free', limit: 1 };
      return valuesOf((await call('netbox_utilization', given)).results, 'name', 'site.name', 'free');
    },
  },
  {
    topic: 'capacity',
    question: 'How many enabled gigabit copper ports without a cable does each switch at Alpha-Site have?',
    sql: `select d.name, count(*) from dcim_interface i join dcim_device d on d.id = i.device_id
      join dcim_devicerole r on r.id = d.role_id join dcim_site s on s.id = d.site_id
      where r.name = 'Switch' and s.name = 'Alpha-Site' and i.enabled and i.type = '1000base-t' and i.cable_id is null
      group by 1`,
    answer: [
      ['alpha-sw1', 61],
      ['alpha-sw2', 29],
    ],
    ask: groups({
      object_type: 'dcim.interface',
      filters: {
        device: { role: { name: 'Switch' }, site: { name: 'Alpha-Site' } },
        enabled: true,
        type: '1000base-t',
        cabled: false,
      },
      by: ['device.name'],
    }),
  },
  {
    topic: 'capacity',
    question: 'How many VLAN ids are left in the group Regional VLANs?',
    sql: `select (select sum(upper(r) - lower(r)) from unnest(g.vid_ranges) r)
      - (select count(*) from ipam_vlan v where v.group_id = g.id) from ipam_vlangroup g where g.name = 'Regional VLANs'`,
    answer: [[109]],
    async ask(call) {
      const given = { object_type: 'ipam.vlangroup', filters: { name: 'Regional VLANs' } };
      return valuesOf((await call('netbox_utilization', given)).results, 'free');
    },
  },
  {
    topic: 'cabling',
    question: 'What is at the far end of eth0 on alpha-rtr1, past the patch panels?',
    sql: `select fd.name, f.name from dcim_interface i join dcim_device d on d.id = i.device_id
      join dcim_cablepath p on p.id = i._path_id
      join dcim_interface f on f.id = split_part(p.path -> -1 ->> 0, ':', 2)::int join dcim_device fd on fd.id = f.device_id
      where d.name = 'alpha-rtr1' and i.name = 'eth0' and p.is_complete`,
    answer: [['alpha-srv1', 'eno1']],
    async ask(call) {
      const { results } = await call('netbox_get_objects', {
        object_type: 'dcim.interface',
        filters: { device: { name: 'alpha-rtr1' }, name: 'eth0' },
        fields: ['connected_endpoints.device.name', 'connected_endpoints.name'],
      });
      return valuesOf(results[0].connected_endpoints);
    },
  },
  {
    topic: 'cabling',
    question: 'How many cables are there in each status?',
    sql: 'select status, count(*) from dcim_cable group by 1',
    answer: [
      ['connected', 13],
      ['decommissioning', 1],
      ['planned', 2],
    ],
    ask: groups({ object_type: 'dcim.cable', by: ['status'] }),
  },
  {
    topic: 'cabling',
    question: 'Which interfaces have a cable that is only planned?',
    sql: `select d.name, i.name from dcim_interface i join dcim_device d on d.id = i.device_id
      join dcim_cable c on c.id = i.cable_id where c.status = 'planned'`,
    answer: [['bravo-sw1', 'wan']],
    ask: list({
      object_type: 'dcim.interface',
      filters: { cable: { status: 'planned' } },
      fields: ['device.name', 'name'],
    }),
  },
  {
    topic: 'addresses',
    question: 'Which addresses are on the devices at Bravo Depot, and on which interface?',
    sql: `select text(a.address), d.name, i.name from ipam_ipaddress a
      join django_content_type t on t.id = a.assigned_object_type_id and t.model = 'interface'
      join dcim_interface i on i.id = a.assigned_object_id join dcim_device d on d.id = i.device_id
      join dcim_site s on s.id = d.site_id where s.name = 'Bravo Depot'`,
    answer: [
      ['172.20.0.1/22', 'bravo-sw1', 'uplink'],
      ['192.168.7.2/24', 'bravo-sw1', 'mgmt0'],
      ['2001:db8:0:1::b/64', 'bravo-sw1', 'uplink'],
    ],
    ask: list({
      object_type: 'ipam.ipaddress',
      filters: { assigned_object: { 'dcim.interface': { device: { site: { name: 'Bravo Depot' } } } } },
      fields: ['address', 'assigned_object.dcim.interface.device.name', 'assigned_object.name'],
    }),
  },
  {
    topic: 'addresses',
    question: 'Is any IP address recorded more than once, in whatever VRF?',
    sql: 'select host(address), count(*) from ipam_ipaddress group by 1 having count(*) > 1',
    answer: [['10.20.1.1', 2]],
    ask: groups({ object_type: 'ipam.ipaddress', by: ['address.host'], min_count: 2 }),
  },
  {
    topic: 'addresses',
    question: 'What is the next free address in 192.168.7.0/24?',
    sql: `select text(min('192.168.7.0/24'::inet + n)) from generate_series(1, 254) n
      where host('192.168.7.0/24'::inet + n) not in (select host(a.address) from ipam_ipaddress a
        join ipam_prefix p on p.vrf_id = a.vrf_id where p.prefix = '192.168.7.0/24')`,
    answer: [['192.168.7.3/24']],
    async ask(call) {
      const object_type = 'ipam.prefix';
      const found = await call('netbox_get_objects', {
        object_type,
        filters: { prefix: '192.168.7.0/24' },
        fields: ['id'],
      });
      const given = { object_type, object_id: found.results[0].id, related: 'available-ips', limit: 1 };
      return valuesOf((await call('netbox_get_related', given)).results, 'address');
    },
  },
  {
    topic: 'changes',
    question: 'Which sites did noc-desk change, and what were they called before and after?',
    sql: `select c.action, c.prechange_data ->> 'name', c.postchange_data ->> 'name' from core_objectchange c
      join django_content_type t on t.id = c.changed_object_type_id where t.model = 'site' and c.user_name = 'noc-desk'`,
    answer: [
      ['delete', 'Zulu Pop-up', null],
      ['update', 'Delta Shed', 'Delta Annex'],
    ],
    async ask(call) {
      const { results } = await call('netbox_get_changelogs', {
        object_type: 'dcim.site',
        filters: { user_name: 'noc-desk' },
        fields: ['action', 'prechange_data.name', 'postchange_data.name'],
      });
      return valuesOf(results);
    },
  },
  {
    topic: 'changes',
    question: 'How many changes has noc-desk made, by type of object and action?',
    sql: `select t.app_label || '.' || t.model, c.action, count(*) from core_objectchange c
      join django_content_type t on t.id = c.changed_object_type_id where c.user_name = 'noc-desk' group by 1, 2`,
    answer: [
      ['dcim.device', 'update', 1],
      ['dcim.site', 'delete', 1],
      ['dcim.site', 'update', 1],
      ['extras.journalentry', 'create', 1],
    ],
    ask: groups({
      object_type: 'core.objectchange',
      filters: { user_name: 'noc-desk' },
      by: ['changed_object_type', 'action'],
    }),
  },
  {
    topic: 'audits',
    question: 'Which sites have no racks?',
    sql: 'select name from dcim_site s where not exists (select from dcim_rack where site_id = s.id)',
    answer: [['Delta Annex'], ['Echo Yard']],
    ask: list({ object_type: 'dcim.site', filters: { racks: { none: {} } }, fields: ['name'] }),
  },
  {
    topic: 'audits',
    question: 'Which active devices, other than passive ones, lack a platform or a primary address?',
    sql: `select d.name from dcim_device d join dcim_devicerole r on r.id = d.role_id
      where d.status = 'active' and r.name <> 'Passive'
      and (d.platform_id is null or (d.primary_ip4_id is null and d.primary_ip6_id is null))`,
    answer: [['alpha-srv1'], ['alpha-sw1'], ['alpha-sw2']],
    ask: list({
      object_type: 'dcim.device',
      filters: {
        status: 'active',
        NOT: { role: { name: 'Passive' } },
        OR: [{ platform_id: 'null' }, { has_primary_ip: false }],
      },
      fields: ['name'],
    }),
  },
  {
    topic: 'audits',
    question: 'Which devices have interfaces, but no address on any of them?',
    sql: `select d.name from dcim_device d where exists (select from dcim_interface where device_id = d.id)
      and not exists (select from dcim_interface i join ipam_ipaddress a on a.assigned_object_id = i.id
        join django_content_type t on t.id = a.assigned_object_type_id and t.model = 'interface' where i.device_id = d.id)`,
    answer: [['alpha-srv1'], ['alpha-sw1'], ['charlie-srv1']],
    ask: list({
      object_type: 'dcim.device',
      filters: { interfaces: { some: {}, none: { ip_addresses: { some: {} } } } },
      fields: ['name'],
    }),
  },
  {
    topic: 'audits',
    question: 'How many interfaces are disabled in the region North, with its subregions?',
    sql: `select count(*) from dcim_interface i join dcim_device d on d.id = i.device_id join dcim_site s on s.id = d.site_id
      join dcim_region r on r.id = s.region_id join dcim_region n on n.tree_id = r.tree_id and r.lft between n.lft and n.rght
      where n.name = 'North' and not i.enabled`,
    answer: [[6]],
    ask: count({
      object_type: 'dcim.interface',
      filters: { enabled: false, device: { site: { region: { name: 'North' } } } },
    }),
  },
];
