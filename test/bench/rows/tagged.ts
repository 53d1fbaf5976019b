import { mapValues } from '@netbox-ts/client/base/records';
import { call } from '../../netbox/api.js';
import type { BenchRow, Result } from '../bench.js';
import { expectRows } from '../netbox/client.js';
import { DEVICES, psqlOn, ROWS } from '../netbox/seed.js';
import { compare, type Work, wholeList } from './whole-reads.js';

const TAGS = ['blue', 'green', 'red', 'white', 'yellow'];
const CUSTOM_FIELDS = { circuit_ref: 'text', cost: 'integer', monitored: 'boolean' };
const TAGGED = { endpoint: 'dcim.interfaces', fields: ['id', 'name', 'device', 'type', 'tags'], rows: ROWS };

const READS = {
  tags: TAGGED,
  'tags and name__isw': { ...TAGGED, filters: { name__isw: 'eth1' }, rows: 11 * DEVICES },
  'tags, sorted by name': { ...TAGGED, ordering: 'name' },
  'tags and custom fields': { ...TAGGED, fields: [...TAGGED.fields, 'custom_fields'] },
};

const HOST = ['id', 'name', 'site', 'role', 'platform', 'status', 'primary_ip4', 'tags', 'custom_fields'];
const PORT = ['id', 'name', 'type', 'enabled', 'tags'];

/** What Ansible's inventory has of each device. pynetbox reads the three lists, and is spared the joining. */
const INVENTORY: Work = {
  async ours(client, signal) {
    const include = { interfaces: { fields: PORT, include: { ip_addresses: { fields: ['id', 'address'] } } } };
    const devices = await client.getAll('dcim.device', { fields: HOST, include, signal });
    const ports = devices.flatMap(({ interfaces }) => interfaces as { id: number; ip_addresses: { id: number }[] }[]);
    expectRows(ports, ROWS);
    expectRows(
      ports.flatMap((port) => port.ip_addresses),
      DEVICES,
    );
  },
  pynetbox: [
    { endpoint: 'dcim.devices', fields: HOST, filters: { exclude: 'config_context' }, rows: DEVICES },
    { endpoint: 'dcim.interfaces', fields: [...PORT, 'device'], rows: ROWS },
    {
      endpoint: 'ipam.ip_addresses',
      fields: ['id', 'address', 'assigned_object_id'],
      filters: { assigned_to_interface: 'true' },
      rows: DEVICES,
    },
  ],
};

/** A tenth of the interfaces get a tag, and a third of those a second one. All get three custom fields. Devices get both too. */
const FILL = `
insert into extras_taggeditem (content_type_id, object_id, tag_id)
select c.id, i.id, t.id
from django_content_type c, dcim_interface i, (select id, row_number() over (order by id) - 1 place from extras_tag) t
where c.model = 'interface' and i.id % 10 = 0
  and (t.place = i.id / 10 % ${TAGS.length} or i.id % 30 = 0 and t.place = (i.id / 10 + 1) % ${TAGS.length});
update dcim_interface set custom_field_data = jsonb_build_object('circuit_ref', 'C-' || id, 'cost', id % 500, 'monitored', id % 2 = 0);
insert into extras_taggeditem (content_type_id, object_id, tag_id)
select c.id, d.id, (select min(id) from extras_tag) from django_content_type c, dcim_device d where c.model = 'device' and d.id % 10 = 0;
update dcim_device set custom_field_data = jsonb_build_object('circuit_ref', 'C-' || id, 'cost', id % 500, 'monitored', id % 2 = 0)`;

/** Reads with tags and custom fields, which exist only while this row runs. */
export const tagged: BenchRow = async (bench) => {
  const server = await bench.netbox();
  const sql = await psqlOn(bench, server, server.databaseUrl);
  const lists = {
    'api/extras/tags/': TAGS.map((name) => ({ name, slug: name })),
    'api/extras/custom-fields/': Object.entries(CUSTOM_FIELDS).map(([name, type]) => ({
      name,
      type,
      object_types: ['dcim.interface', 'dcim.device'],
    })),
  };
  const made = new Map<string, { id: number }[]>();
  const result: Result = { figures: {}, verdicts: [] };
  try {
    for (const [list, rows] of Object.entries(lists)) made.set(list, await call(server, 'POST', list, rows));
    await sql(`--command=${FILL}`, '--command=vacuum full analyze dcim_interface, extras_taggeditem');
    for (const [name, work] of Object.entries({ ...mapValues(READS, wholeList), inventory: INVENTORY })) {
      const { figures, verdicts } = await compare({ ...work, isSlow: true })(bench);
      for (const [what, figure] of Object.entries(figures)) result.figures[`${name}: ${what}`] = figure;
      result.verdicts.push(...verdicts.map((verdict) => ({ ...verdict, what: `${name}: ${verdict.what}` })));
    }
    return result;
  } finally {
    await sql("--command=delete from extras_taggeditem; update dcim_interface set custom_field_data = '{}'");
    for (const [list, rows] of made)
      await call(
        server,
        'DELETE',
        list,
        rows.map(({ id }) => ({ id })),
      );
    await sql('--command=vacuum full analyze dcim_interface');
  }
};
