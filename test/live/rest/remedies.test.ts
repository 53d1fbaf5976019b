import { sourceOf } from '@netbox-ts/catalog';
import { defineClient } from 'netbox-ts/core';
import { connect } from 'netbox-ts/live';
import { afterAll, describe, expect, test } from 'vitest';
import { CABLE_PATHS, DEVICES, CUSTOM_FIELDS as FIELD, IPAM } from '../../netbox/seed/known.js';
import { atLeast, live, raw } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';

const netbox = await connect({ url: live.url, token: live.token });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const rowsAt = async (list, query = '') => (await raw(`${list}/?limit=1000&ordering=id&${query}`)).body.results;
const idsOf = (rows) => rows.map(({ id }) => id);

/** Holds a filter to the rows that `meets` picks, which must be some and not all, and to no warning. */
async function expectRows(type, list, filters, meets, client = netbox) {
  const all = await rowsAt(list);
  const right = idsOf(all.filter(meets));
  expect(right.length).toBeGreaterThan(0);
  expect(right.length).toBeLessThan(all.length);
  const { count, results, warnings } = await client.getObjects(type, {
    filters: { id: idsOf(all), ...filters },
    fields: ['id'],
    limit: 1000,
  });
  expect({ count, ids: idsOf(results), warnings: warnings.filter((text) => !/is loose/.test(text)) }).toEqual({
    count: right.length,
    ids: right,
    warnings: [],
  });
}

const choice = (value) => value?.value ?? value;
const endsOf = (cable, side) => cable[`${side}_terminations`];

describe('a filter that NetBox gets wrong gives the right rows', () => {
  test.each([
    ['ipam.prefix', 'ipam/prefixes', { scope_type__n: 'dcim.site' }, (row) => row.scope_type !== 'dcim.site'],
    ['ipam.iprange', 'ipam/ip-ranges', { contains: '10.20.1.205' }, (row) => row.start_address === IPAM.range.start],
    ['dcim.interface', 'dcim/interfaces', { speed__empty: false }, (row) => row.speed !== null],
    ['dcim.interface', 'dcim/interfaces', { connected: true }, (row) => row.connected_endpoints_reachable],
    ['dcim.interface', 'dcim/interfaces', { connected: false }, (row) => !row.connected_endpoints_reachable],
    [
      'dcim.device',
      'dcim/devices',
      { pass_through_ports: false },
      (row) => row.front_port_count + row.rear_port_count === 0,
    ],
    ...(atLeast('4.4')
      ? [
          ['dcim.rackreservation', 'dcim/rack-reservations', { unit__n: 10 }, (row) => !row.units.includes(10)],
          [
            'ipam.service',
            'ipam/services',
            { port__gte: 443 },
            (row) => (row.ports ?? row.port_mappings.map((pair) => pair.split('/')[1])).some((port) => port >= 443),
          ],
        ]
      : []),
    [
      'dcim.cable',
      'dcim/cables',
      { termination_b_type: 'dcim.frontport' },
      (row) => endsOf(row, 'b')[0]?.object_type === 'dcim.frontport',
    ],
    [
      'dcim.cable',
      'dcim/cables',
      { termination_a_type__n: 'dcim.interface' },
      (row) => endsOf(row, 'a')[0]?.object_type !== 'dcim.interface',
    ],
  ])('%s %s %j', (type, list, filters, meets) => expectRows(type, list, filters, meets));

  test.each([
    ['circuits.circuit', 'circuits/circuits', 'provider_account', (row) => row.provider_account?.account],
    ['dcim.modulebay', 'dcim/module-bays', 'installed_module_id', (row) => row.installed_module?.id],
    ['extras.configtemplate', 'extras/config-templates', 'data_file_id', (row) => row.data_file?.id],
    [
      'dcim.frontporttemplate',
      'dcim/front-port-templates',
      'rear_port_id',
      (row) => row.rear_port?.id ?? row.rear_ports?.[0]?.rear_port,
    ],
  ])('%s %s %s, and its negation', async (type, list, key, held) => {
    const value = (await rowsAt(list)).map(held).find(Boolean);
    await expectRows(type, list, { [key]: value }, (row) => held(row) === value);
    await expectRows(type, list, { [`${key}__n`]: value }, (row) => held(row) !== value);
  });

  test('an id at one end of a cable', async () => {
    const id = await idAt(`dcim/interfaces?device=${DEVICES.router}&name=${CABLE_PATHS.direct}`);
    const counts = ['a', 'b'].map((side) =>
      netbox.count('dcim.cable', {
        filters: { [`termination_${side}_type`]: 'dcim.interface', [`termination_${side}_id`]: id },
      }),
    );
    expect((await Promise.all(counts)).sort()).toEqual([0, 1]);
  });

  test.each([
    ['vpn.tunneltermination', 'vpn/tunnel-terminations', (row) => row.tunnel.name],
    ['circuits.circuitgroupassignment', 'circuits/circuit-group-assignments', (row) => row.member.cid],
  ])('q on %s', async (type, list, textOf) => {
    const q = textOf((await rowsAt(list))[0]);
    await expectRows(type, list, { q }, (row) => textOf(row).includes(q));
  });

  test('an attribute of a module type', async () => {
    const list = 'dcim/module-types';
    const [name, value] = (await rowsAt(list)).flatMap((row) => Object.entries(row.attributes ?? {}))[0];
    await expectRows('dcim.moduletype', list, { [`attr_${name}`]: value }, (row) => row.attributes?.[name] === value);
    const { warnings } = await netbox.getObjects('dcim.moduletype', { filters: { attr_misspelt: 1 } });
    expect(warnings.join()).toContain(name);
  });

  test.each([
    [FIELD.integer, '__lt', 6, (value) => value !== null && value < 6],
    [FIELD.decimal, '__lte', 2, (value) => value !== null && value <= 2],
    [FIELD.date, '__lt', '2024-06-01', (value) => value !== null && value < '2024-06-01'],
    [
      FIELD.datetime,
      '',
      '2024-03-01T09:00:00+01:00',
      (value) => Date.parse(value) === Date.parse('2024-03-01T08:00:00Z'),
    ],
    [FIELD.datetime, '__gt', '2024-03-01T08:00:00Z', (value) => Date.parse(value) > Date.parse('2024-03-01T08:00:00Z')],
    [FIELD.boolean, '__n', true, (value) => value !== true],
    [FIELD.boolean, '__empty', true, (value) => value === null],
    [FIELD.filteringDisabled, '', 'REF-1', (value) => value === 'REF-1'],
    [FIELD.textLoose, '__nic', 'prod', (value) => !/prod/i.test(value)],
    [FIELD.textExact, '__n', 'CC-100', (value) => value !== 'CC-100'],
    [FIELD.textExact, '__empty', false, Boolean],
    [FIELD.multiselect, '__n', 'aurora', (value) => !value?.map(choice).includes('aurora')],
    [FIELD.json, '__empty', false, (value) => value !== null],
  ])('cf_%s%s: %j', (name, lookup, value, meets) =>
    expectRows('dcim.site', 'dcim/sites', { [`cf_${name}${lookup}`]: value }, (row) => meets(row.custom_fields[name])),
  );
});

test("a choice in a custom field has the shape of the types' release", async () => {
  const { catalog } = await (atLeast('4.7')
    ? import('../../../generated/v4.6/catalog.js')
    : import('../../../generated/v4.7/catalog.js'));
  const customFields = ['select', 'multiselect'].map((type) => ({
    name: FIELD[type],
    type,
    objectTypes: ['dcim.site'],
    filterLogic: 'exact',
  }));
  const types = { ...catalog.types, 'dcim.site': { ...catalog.types['dcim.site'], customFields } };
  const client = defineClient({ catalog: { ...catalog, types } }).createClient({ url: live.url, token: live.token });
  const { custom_fields: values } = await client.getOne('dcim.site', {
    filters: { slug: 'alpha-site' },
    fields: ['custom_fields'],
  });
  expect(values[FIELD.select]).toEqual(atLeast('4.7') ? 'gold' : { value: 'gold', label: 'Gold Tier' });
  expect(values[FIELD.multiselect]).toContainEqual(
    atLeast('4.7') ? 'aurora' : { value: 'aurora', label: expect.any(String) },
  );
});

/** The condition in a warning, with `value` in its blanks. */
function advised(warnings, value) {
  const fill = (part) => {
    if (typeof part !== 'object') return typeof part === 'symbol' ? value : part;
    return Array.isArray(part)
      ? part.map(fill)
      : Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, fill(inner)]));
  };
  return fill(
    sourceOf(warnings)
      .flatMap(({ parts = [] }) => parts)
      .find((part) => part.condition).condition,
  );
}

describe("a note's advice is one call, which finds more rows", () => {
  test.each([
    ['ipam.vlan', 'site', 'alpha-site'],
    ['ipam.vlan', 'region', 'north'],
    ['dcim.interface', 'location', 'hall-a'],
    ['dcim.interface', 'device_role', 'network'],
    ['dcim.cable', 'location', 'Hall A'],
    ['vpn.l2vpntermination', 'region', 'north'],
    ...(atLeast('4.5.3') ? [['dcim.device', 'q', '172.20.0']] : []),
  ])('%s %s: %s', async (type, key, value) => {
    const first = await netbox.getObjects(type, { filters: { [key]: value }, fields: ['id'] });
    const second = await netbox.getObjects(type, { filters: advised(first.warnings, value), fields: ['id'] });
    expect(second.warnings).toEqual([]);
    expect(idsOf(second.results).filter((id) => !idsOf(first.results).includes(id))).not.toEqual([]);
  });
});

/** A client that takes the server for another release, so that the remedies of that release meet real rows. */
function takenFor(version) {
  const disguised = async (url, init) => {
    const response = await fetch(url, init);
    return String(url).endsWith('/api/status/')
      ? Response.json({ ...(await response.json()), 'netbox-version': version })
      : response;
  };
  return connect({ url: live.url, token: live.token, fetch: disguised });
}

test.runIf(live.version === '4.7.3')(
  "the remedies for ports' ids agree with a release that has mended the filters",
  async () => {
    const client = await takenFor('4.7.2');
    for (const [type, list, other] of [
      ['dcim.frontport', 'dcim/front-ports', 'rear_port'],
      ['dcim.rearporttemplate', 'dcim/rear-port-templates', 'front_port'],
    ]) {
      const valuesOf = (row) => row[`${other}s`].map((mapping) => mapping[other]);
      const [id] = (await rowsAt(list)).flatMap(valuesOf);
      await expectRows(type, list, { [`${other}_id`]: id }, (row) => valuesOf(row).includes(id), client);
    }
  },
);

test.runIf(live.version === '4.3.3')(
  'the remedies of 4.3.1 agree with a release that has mended the filters',
  async () => {
    const client = await takenFor('4.3.1');
    const vm = await idAt('virtualization/virtual-machines?name=bravo-gw1');
    const scope = { scope_type: 'dcim.location', scope_id: await idAt('dcim/locations?slug=cage-b1') };
    const group = await scratch.add('ipam/vlan-groups', { name: scratch.name, slug: scratch.name, ...scope });
    await scratch.add('ipam/vlans', { name: scratch.name, vid: 9, group: group.id });
    for (const [type, list, key, value] of [
      ['dcim.interface', 'dcim/interfaces', 'occupied', false],
      ['dcim.interface', 'dcim/interfaces', 'kind', 'wireless'],
      ['ipam.vlan', 'ipam/vlans', 'available_on_virtualmachine', vm],
    ]) {
      const right = idsOf(await rowsAt(list, `${key}=${value}`));
      await expectRows(type, list, { [key]: value }, ({ id }) => right.includes(id), client);
    }
  },
);
