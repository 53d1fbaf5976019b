import { getNamedType, isObjectType } from 'graphql';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { SECRET_PREFIX, TOKENS } from '../../nautobot/known.js';
import { raw } from '../nautobot.js';
import { Scratch } from '../scratch.js';
import { rawGraphql, watchedClient } from './helpers.js';

const { nautobot, sent } = await watchedClient({ redactSecrets: true });
const scratch = new Scratch();
afterAll(() => scratch.remove());
beforeEach(() => void sent.splice(0));

const rowsOf = async (...call) => Object.values((await nautobot.graphql(...call)).data)[0];
const idsOf = async (...call) => (await rowsOf(...call)).map(({ id }) => id);
async function restIds(path) {
  const { body } = await raw(`${path}&limit=1000&exclude_m2m=true`);
  return [...new Set(body.results.map(({ id }) => id))].sort();
}

describe('an ordinary query', () => {
  test("gives Nautobot's own answer, with one request", async () => {
    const query = `query ($place: [String]) {
      devices(location: $place) { name cf_owner cpf_shout status { name } ...Place }
    }
    fragment Place on DeviceType { where: location { id name } }`;
    const { data } = await rawGraphql(query, { place: 'Dunmere' });
    expect(data.devices.length).toBeGreaterThan(1);
    expect(await nautobot.graphql(query, { place: 'Dunmere' })).toEqual({ data, truncated: [], warnings: [] });
    expect(sent.filter((path) => path === '/api/graphql/')).toHaveLength(1);
  });

  test('keeps true nulls and empty lists, for one more request', async () => {
    const query = '{ devices { name tenant { name } rack { id } tags { name } interfaces(name: "none") { id } } }';
    const { data } = await rawGraphql(query);
    expect(data.devices.some(({ tenant }) => tenant === null)).toBe(true);
    expect(await nautobot.graphql(query)).toEqual({ data, truncated: [], warnings: [] });
    expect(sent).toEqual(['/api/graphql/', '/api/graphql/']);
  });

  test('gives null for an id that no row has', async () => {
    expect(await rowsOf('{ device(id: "11111111-1111-4111-8111-111111111111") { name } }')).toBeNull();
  });

  test("fails with Nautobot's reason for a name that does not exist", async () => {
    await expect(rowsOf('{ devices(tenant: "nobody") { id } }')).rejects.toThrow(/nobody/);
  });
});

test('the schema has the arguments that the server gives its nested lists', async () => {
  const schema = await nautobot.graphqlSchema();
  for (const name of ['ConfigContextType', 'DeviceType', 'VLANType']) {
    const { data } = await rawGraphql(`{ __type(name: "${name}") { fields { name args { name } } } }`);
    const fields = Object.values(schema.getType(name).getFields());
    expect(fields.map(({ name, args }) => ({ name, args: args.map(({ name }) => ({ name })) }))).toEqual(
      data.__type.fields,
    );
  }
});

describe('conditions', () => {
  test.each([
    ['interfaces(mtu__gt: 0, device: "DEVICE")', 'dcim/interfaces/?mtu__gt=0&device=DEVICE'],
    ['interfaces(mtu: 0)', 'dcim/interfaces/?mtu=0'],
    ['interfaces(mtu: [0, 9000], device: "DEVICE")', 'dcim/interfaces/?mtu=0&mtu=9000&device=DEVICE'],
    ['interfaces(vlan: 10)', 'dcim/interfaces/?vlan=10'],
    ['interfaces(_type: "lag")', 'dcim/interfaces/?type=lag'],
    ['interfaces(enabled: false)', 'dcim/interfaces/?enabled=false'],
    ['devices(cf_owner__ie: "ops")', 'dcim/devices/?cf_owner__ie=ops'],
    ['devices(tenant: "null")', 'dcim/devices/?tenant=null'],
  ])('%s gives the rows of REST, each once', async (list, path) => {
    const [{ device }] = (await rawGraphql('{ interfaces(mtu: 9000) { device { id } } }')).data.interfaces;
    const ids = await idsOf(`{ ${list.replace('DEVICE', device.id)} { id } }`);
    expect(ids.sort()).toEqual(await restIds(path.replace('DEVICE', device.id)));
  });

  test('an empty list matches nothing, at the root and nested', async () => {
    expect(await rowsOf('query ($ids: [String]) { devices(id: $ids) { id } }', { ids: [] })).toEqual([]);
    const devices = await rowsOf('{ devices { interfaces(name: []) { id } } }');
    expect(devices.flatMap(({ interfaces }) => interfaces)).toEqual([]);
  });

  test.each([
    ['{ devices(tenant: null) { id } }', /devices\.tenant.*tenant: "null"/],
    ['{ devices { interfaces(name: "") { id } } }', /devices\.interfaces\.name.*blank/],
    ['query ($name: [String]) { devices(name: $name) { id } }', /without a value/],
    ['{ devices(created__gte: "yesterday") { id } }', /not an instant/],
    ['{ webhooks(payload_url__ic: "a") { id } }', /would reveal/],
  ])('%s is refused', async (query, message) => {
    await expect(nautobot.graphql(query)).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringMatching(message),
    });
    expect(sent).not.toContain('/api/graphql/');
  });
});

test('a custom field that GraphQL lacks is refused, with the likely reason', async () => {
  await expect(nautobot.graphql('{ devices { cf_new } }')).rejects.toThrow(/refused.*restart/s);
});

describe('pages and limits', () => {
  test('pages of an order with ties give each row once', async () => {
    const all = await idsOf('{ vlans { id } }');
    const paged = await idsOf('{ vlans(limit: 2) { id } }');
    for (let offset = 2; offset < all.length; offset += 2)
      paged.push(...(await idsOf(`{ vlans(limit: 2, offset: ${offset}) { id } }`)));
    expect(paged.sort()).toEqual(all.sort());
  });

  test('a repeated row counts once towards a limit', async () => {
    const { length } = await restIds('dcim/interfaces/?vlan=10');
    expect(new Set(await idsOf(`{ interfaces(vlan: 10, limit: ${length}) { id } }`)).size).toBe(length);
    expect(await idsOf('{ interfaces(vlan: 10) { id } }', {}, { limits: { maxRows: length } })).toHaveLength(length);
  });

  test('a nested list is cut to its page', async () => {
    const query = (page) => `{ devices(location: "Dunmere") { interfaces${page} { name } } }`;
    const { devices } = (await rawGraphql(query(''))).data;
    const expected = devices.map(({ interfaces }) => ({ interfaces: interfaces.slice(1, 3) }));
    expect(await rowsOf(query('(limit: 2, offset: 1)'))).toEqual(expected);
  });

  test('maxRows refuses a longer list, or with clampRows cuts and names it', async () => {
    const query = '{ devices(has_interfaces: true) { name interfaces(limit: 1) { name } } }';
    await expect(nautobot.graphql(query, {}, { limits: { maxRows: 2 } })).rejects.toMatchObject({
      issues: [{ key: 'maxRows' }],
    });
    const { data, truncated, warnings } = await nautobot.graphql(
      query,
      {},
      { limits: { maxRows: 2, clampRows: true } },
    );
    expect(data.devices.map(({ interfaces }) => interfaces.length)).toEqual([1, 1]);
    expect(truncated).toEqual(['devices', 'devices.0.interfaces', 'devices.1.interfaces']);
    expect(warnings[0]).toContain('limit: 2, offset: 2');
  });

  test('iterateGraphql gives each row once while rows are added and deleted', async () => {
    const description = scratch.name;
    const tenant = (suffix) => ({ name: `${scratch.name}-${suffix}`, description });
    const made = await scratch.addAll('tenancy/tenants', [...'bcdefghij'].map(tenant));
    const names = [];
    const query = 'query ($description: [String]) { tenants(description: $description) { name } }';
    for await (const row of nautobot.iterateGraphql(query, { description }, { pageSize: 1 })) {
      if (names.push(row) > 1) continue;
      await scratch.delete('tenancy/tenants', made[0].id);
      // This one is further ahead than the client reads.
      await scratch.delete('tenancy/tenants', made[7].id);
      await scratch.add('tenancy/tenants', tenant('a'));
    }
    expect(names).toEqual([...'bcdefghj'].map((suffix) => ({ name: tenant(suffix).name })));
  });
});

test('a member of a union from which nothing is selected says what it is', async () => {
  const rows = await rowsOf(
    '{ interfaces(has_cable: true) { cable_peer { ... on InterfaceType { device { name } } } } }',
  );
  const shapes = new Set(rows.flatMap(({ cable_peer }) => (cable_peer ? Object.keys(cable_peer).join() : [])));
  expect(shapes).toEqual(new Set(['device', '__typename']));
});

test('secrets are masked under any alias', async () => {
  const query = '{ webhooks { a: secret additional_headers } }';
  expect(JSON.stringify(await rawGraphql(query))).toContain(SECRET_PREFIX);
  const text = JSON.stringify(await nautobot.graphql(query));
  expect(text).not.toContain(SECRET_PREFIX);
  expect(text).toContain('[redacted]');
});

describe('a token that may not view everything', () => {
  const users = {
    devicesOnly: nautobot.withToken(TOKENS.devicesOnly),
    constrained: nautobot.withToken(TOKENS.constrained),
  };

  test.each([
    ['devicesOnly', '{ locations { name } }', 'locations'],
    ['devicesOnly', '{ locations(limit: 1) { name } }', 'locations'],
    ['devicesOnly', '{ devices { status { name } } }', 'devices.status'],
    ['devicesOnly', '{ devices { services { name } } }', 'devices.services'],
    ['devicesOnly', '{ interfaces { ip_addresses { address } } }', 'interfaces.ip_addresses'],
    ['devicesOnly', '{ devices { rel_serves { vid } } }', 'devices.rel_serves'],
    ['constrained', '{ devices { tenant { name } } }', 'devices.tenant'],
    ['constrained', '{ locations { devices(name__ic: "e") { name } } }', 'locations.devices'],
    ['constrained', '{ vlans { rel_serves { name } } }', 'vlans.rel_serves'],
    ['devicesOnly', '{ interfaces { cable_peer_front_port { name } } }', 'interfaces.cable_peer_front_port'],
    ['devicesOnly', '{ interfaces { vrf { name } } }', 'interfaces.vrf'],
  ])('%s is forbidden %s', async (user, query, key) => {
    await expect(users[user].graphql(query)).rejects.toMatchObject({ code: 'forbidden', issues: [{ key }] });
  });

  test('iterateGraphql is forbidden the same', async () => {
    for (const query of ['{ locations { name } }', '{ devices { tenant { name } } }'])
      await expect(users.devicesOnly.iterateGraphql(query).next()).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('a hidden row is not a missing one', async () => {
    const [id] = await idsOf('{ devices(location: "Dunmere") { id } }');
    await expect(users.constrained.graphql(`{ device(id: "${id}") { name } }`)).rejects.toMatchObject({
      code: 'forbidden',
    });
  });

  test.each([
    ['devicesOnly', '{ devices(tenant__isnull: true) { name tenant { name } } }'],
    ['devicesOnly', '{ devices { name interfaces { name lag { name } } } }'],
    ['constrained', '{ devices { name location { name } rack { name } interfaces { name } } }'],
    ['constrained', '{ devices(name: "none") { name } }'],
  ])('%s gets its true answer to %s', async (user, query) => {
    const { data } = await rawGraphql(query, {}, TOKENS[user]);
    expect(await users[user].graphql(query)).toEqual({ data, truncated: [], warnings: [] });
  });

  test.each(['devices', 'interfaces', 'locations', 'prefixes'])(
    'no relation of %s is taken for hidden from an administrator',
    async (list) => {
      const type = getNamedType((await nautobot.graphqlSchema()).getQueryType().getFields()[list].type);
      // These properties fail on a row that has several.
      const fails = /^(PrefixType\.location|DeviceType\.cluster)$/;
      const relations = Object.values(type.getFields())
        .filter((field) => isObjectType(getNamedType(field.type)) && !fails.test(`${type.name}.${field.name}`))
        .map(({ name }) => `${name} { id }`);
      expect(await rowsOf(`{ ${list}(limit: 5) { ${relations.join(' ')} } }`)).not.toHaveLength(0);
    },
  );
});
