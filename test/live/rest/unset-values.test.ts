import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runCli } from '../../cli/run.js';
import { scratchFolders } from '../../codegen/scratch.js';
import { call } from '../../netbox/api.js';
import { serveAdministrator } from '../mcp/serve.js';
import { atLeast, live, raw } from '../netbox.js';

const client = await connect({ url: live.url, token: live.token, timeout: 600_000 });
const made = [];
const folder = scratchFolders();

async function make(list, row) {
  const body = await call(live, 'POST', `api/${list}/`, row);
  made.unshift(`${list}/${body.id}/`);
  return body;
}

const first = async (list) => (await raw(`${list}/?limit=1`)).body.results[0].id;
const namesOf = (rows) => rows.map(({ name }) => name).sort();

afterAll(async () => {
  for (const path of made) await raw(path, { method: 'DELETE' });
});

async function makeDevice(name, withTemplate) {
  const manufacturer = await first('dcim/manufacturers');
  const type = await make('dcim/device-types', { model: name, slug: name, manufacturer });
  if (withTemplate) await make(withTemplate, { name: 'never', device_type: type.id });
  const [site, role] = [await first('dcim/sites'), await first('dcim/device-roles')];
  return (await make('dcim/devices', { name, device_type: type.id, site, role })).id;
}

describe("'null' on a custom field", () => {
  const KINDS = {
    select: { type: 'select', value: 'a' },
    text: { type: 'text', value: 'a' },
    longtext: { type: 'longtext', value: 'a' },
    url: { type: 'url', value: 'https://example.com/' },
    loose: { type: 'text', value: 'a', filter_logic: 'loose' },
    multiselect: { type: 'multiselect', value: ['a'] },
    integer: { type: 'integer', value: 1 },
    decimal: { type: 'decimal', value: 1.5 },
    boolean: { type: 'boolean', value: true },
    date: { type: 'date', value: '2024-03-01' },
    datetime: { type: 'datetime', value: '2024-03-01T08:00:00Z' },
    json: { type: 'json', value: { a: 1 } },
    object: { type: 'object', related_object_type: 'dcim.site' },
    multiobject: { type: 'multiobject', related_object_type: 'dcim.site' },
  };
  const accepted = ['select', 'text', 'longtext', 'url', ...(atLeast('4.6.8') ? ['loose'] : [])];
  const kinds = Object.keys(KINDS);
  const misread = kinds.filter((kind) => !accepted.includes(kind));
  const ports = async (device_id, filters) =>
    namesOf(await client.getAll('dcim.consoleport', { filters: { device_id, ...filters }, fields: ['name'] }));
  const rawPorts = async (device, query) => {
    const { status, body } = await raw(`dcim/console-ports/?device_id=${device}&${query}`);
    return status === 200 ? namesOf(body.results) : status;
  };
  const valuesOf = (pick) => Object.fromEntries(Object.keys(KINDS).map((kind) => [`unset_${kind}`, pick(kind)]));
  let values = {};

  async function deviceWithPorts(name, template) {
    const device = await makeDevice(name, template);
    await make('dcim/console-ports', { device, name: 'set', custom_fields: values });
    const cleared = valuesOf((kind) => (kind === 'multiselect' ? [] : null));
    await make('dcim/console-ports', { device, name: 'cleared', custom_fields: cleared });
    return device;
  }

  beforeAll(async () => {
    const choices = await make('extras/custom-field-choice-sets', { name: 'Unset', extra_choices: [['a', 'A']] });
    for (const [kind, { value: _, ...field }] of Object.entries(KINDS)) {
      await make('extras/custom-fields', {
        name: `unset_${kind}`,
        object_types: ['dcim.consoleport'],
        filter_logic: 'exact',
        ...(kind.endsWith('select') && { choice_set: choices.id }),
        ...field,
      });
    }
    const site = await first('dcim/sites');
    values = valuesOf((kind) => KINDS[kind].value ?? (kind === 'object' ? site : [site]));
  });

  describe('where every row has stored the field', () => {
    let device = 0;
    beforeAll(async () => {
      device = await deviceWithPorts('stored-null');
    });

    test.each(kinds)('%s gives the unset rows', async (kind) => {
      expect(await ports(device, { [`cf_unset_${kind}`]: 'null' })).toEqual(['cleared']);
    });
  });

  describe('where a port was made from a template, and so never stored it', () => {
    let device = 0;
    beforeAll(async () => {
      device = await deviceWithPorts('never-stored', 'dcim/console-port-templates');
    });

    test.each(kinds)('%s gives every unset row, and its negations the set one', async (kind) => {
      const key = `cf_unset_${kind}`;
      expect(await ports(device, { [key]: 'null' })).toEqual(['cleared', 'never']);
      expect(await ports(device, { [`${key}__n`]: 'null' })).toEqual(['set']);
      expect(await ports(device, { NOT: { [key]: 'null' } })).toEqual(['set']);
    });

    test.each(['text', 'loose', 'integer'])('%s takes it beside a value', async (kind) => {
      const key = `cf_unset_${kind}`;
      expect(await ports(device, { [key]: [KINDS[kind].value, 'null'] })).toEqual(['cleared', 'never', 'set']);
      expect(await ports(device, { [key]: ['2', 'null'] })).toEqual(['cleared', 'never']);
    });

    test('a negation under NOT gives the rows with the value', async () => {
      expect(await ports(device, { NOT: { cf_unset_text__n: 'a' } })).toEqual(['set']);
    });

    test('the shell and MCP give the same rows', async () => {
      vi.stubEnv('NETBOX_URL', live.url);
      vi.stubEnv('NETBOX_TOKEN', live.token);
      vi.stubEnv('XDG_CACHE_HOME', folder());
      const mcp = await serveAdministrator();
      onTestFinished(async () => {
        vi.unstubAllEnvs();
        await mcp.close();
      });
      const count = async (word) => (await runCli(['count', 'dcim.consoleport', `device_id=${device}`, word])).stdout;
      for (const key of ['cf_unset_text', 'cf_unset_loose', 'cf_unset_multiobject']) {
        expect([await count(`${key}=null`), await count(`${key}!=null`)].map(Number)).toEqual([2, 1]);
        const asked = { object_type: 'dcim.consoleport', filters: { device_id: device, NOT: { [key]: 'null' } } };
        expect((await mcp.call('netbox_get_objects', { ...asked, fields: ['name'] })).results).toEqual([
          { name: 'set' },
        ]);
      }
    });

    test.runIf(atLeast('4.7.1'))('a negation of a choice keeps the rows without it', async () => {
      expect(await ports(device, { cf_unset_multiselect__n: 'a' })).toEqual(['cleared', 'never']);
    });

    test.each(misread)('on %s, NetBox itself does not give the unset rows', async (kind) => {
      expect(await rawPorts(device, `cf_unset_${kind}=null`)).not.toEqual(['cleared', 'never']);
    });
  });

  test('a field whose object has been deleted is unset, as the row shows it', async () => {
    const site = await call(live, 'POST', 'api/dcim/sites/', { name: 'unset-gone', slug: 'unset-gone' });
    const device = await deviceWithPorts('names-a-deleted-site');
    const custom_fields = { unset_object: site.id, unset_multiobject: [site.id] };
    await make('dcim/console-ports', { device, name: 'orphan', custom_fields });
    await call(live, 'DELETE', `api/dcim/sites/${site.id}/`);
    const forms = [{ cf_unset_object: 'null' }, { cf_unset_multiobject: 'null' }];
    for (const filters of [...forms, ...(atLeast('4.3.7') ? [{ cf_unset_object__empty: true }] : [])]) {
      expect(await ports(device, filters)).toEqual(['cleared', 'orphan']);
      expect(await ports(device, { NOT: filters })).toEqual(['set']);
    }
  });
});

describe("'null' on a column", () => {
  // Some later releases store a blank asset tag as null, so the row cannot be made there.
  test.skipIf(atLeast('4.4')).each([
    ['asset_tag', 'text'],
    ['airflow', 'a choice without __empty'],
  ])('%s is refused, since NetBox misses an empty string in it (%s)', async (key) => {
    const id = await makeDevice(`blank-${key}`);
    await call(live, 'PATCH', `api/dcim/devices/${id}/`, { [key]: '' });
    expect((await raw(`dcim/devices/?id=${id}&${key}=null`)).body.count).toBe(0);
    await expect(client.count('dcim.device', { filters: { [key]: 'null' } })).rejects.toMatchObject({
      code: 'refused',
    });
  });

  test.each([
    ['dcim.site', 'time_zone'],
    ['dcim.interface', 'wwn'],
    ['dcim.consoleport', 'speed'],
    ['vpn.ipsecpolicy', 'pfs_group'],
  ])('%s %s gives the unset rows', async (label, key) => {
    const rows = await client.getAll(label, { fields: ['id', key] });
    const unset = rows.filter((row) => row[key] === null);
    expect(unset.length).toBeGreaterThan(0);
    expect(unset.length).toBeLessThan(rows.length);
    expect(await client.getAll(label, { filters: { [key]: 'null' }, fields: ['id', key] })).toEqual(unset);
  });
});
