import { call } from '../../netbox/api.js';
import type { BenchRow, Result } from '../bench.js';
import { DEVICES, psqlOn, ROWS } from '../netbox/seed.js';
import { compare, wholeList } from './whole-reads.js';

const TAGS = ['blue', 'green', 'red', 'white', 'yellow'];
const CUSTOM_FIELDS = { circuit_ref: 'text', cost: 'integer', monitored: 'boolean' };
const TAGGED = { endpoint: 'dcim.interfaces', fields: ['id', 'name', 'device', 'type', 'tags'], rows: ROWS };

const READS = {
  tags: TAGGED,
  'tags and name__isw': { ...TAGGED, filters: { name__isw: 'eth1' }, rows: 11 * DEVICES },
  'tags and custom fields': { ...TAGGED, fields: [...TAGGED.fields, 'custom_fields'] },
};

/** A tenth of the interfaces get a tag, and a third of those a second one. All get three custom fields. */
const FILL = `
insert into extras_taggeditem (content_type_id, object_id, tag_id)
select c.id, i.id, t.id
from django_content_type c, dcim_interface i, (select id, row_number() over (order by id) - 1 place from extras_tag) t
where c.model = 'interface' and i.id % 10 = 0
  and (t.place = i.id / 10 % ${TAGS.length} or i.id % 30 = 0 and t.place = (i.id / 10 + 1) % ${TAGS.length});
update dcim_interface set custom_field_data = jsonb_build_object('circuit_ref', 'C-' || id, 'cost', id % 500, 'monitored', id % 2 = 0)`;

/** Reads with tags and custom fields, which exist only while this row runs. */
export const tagged: BenchRow = async (bench) => {
  const server = await bench.netbox();
  const sql = await psqlOn(bench, server, server.databaseUrl);
  const lists = {
    'api/extras/tags/': TAGS.map((name) => ({ name, slug: name })),
    'api/extras/custom-fields/': Object.entries(CUSTOM_FIELDS).map(([name, type]) => ({
      name,
      type,
      object_types: ['dcim.interface'],
    })),
  };
  const made = new Map<string, { id: number }[]>();
  const result: Result = { figures: {}, verdicts: [] };
  try {
    for (const [list, rows] of Object.entries(lists)) made.set(list, await call(server, 'POST', list, rows));
    await sql(`--command=${FILL}`, '--command=vacuum full analyze dcim_interface, extras_taggeditem');
    for (const [name, read] of Object.entries(READS)) {
      const { figures, verdicts } = await compare({ ...wholeList(read), isSlow: true })(bench);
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
