import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { atLeast, live } from '../netbox.js';
import { contexts, idAt, links, loop, moves, rearranged, staged, vlanGroups } from '../scenes.js';
import { Scratch } from '../scratch.js';

const netbox = await connect({ url: live.url, token: live.token });

const scratch = new Scratch();
afterAll(() => scratch.remove());

/** The values of one field, and the warnings as one text. */
async function read(type, filters, field = 'id') {
  const { results, warnings } = await netbox.getObjects(type, { filters, fields: [field] });
  return { values: results.map((row) => row[field]), warnings: (warnings ?? []).join('\n') };
}

async function expectRight(asked, right) {
  const { values, warnings } = await read(...asked);
  expect({ values: values.toSorted(), warnings }).toEqual({ values: right, warnings: '' });
}

/** Holds a read to its right rows, with no warning, unless NetBox gives others: then it must carry `warning`. */
async function expectRightOrWarned([type, filters, field], right, isFaulty, warning) {
  if (!isFaulty) return expectRight([type, filters, field], right);
  const { values, warnings } = await read(type, filters, field);
  expect(values.toSorted()).not.toEqual(right);
  expect(warnings).toMatch(warning);
}

describe('on the seed, a read that is right has no warning', () => {
  test.each([
    ['ipam.prefix', { site: 'alpha-site' }],
    ['ipam.prefix', { region: 'south' }],
    ['virtualization.cluster', { site_group: 'leased' }],
    ['circuits.circuit', { site: 'bravo-depot' }],
    ['dcim.cable', { site: 'charlie-hut' }],
    ['dcim.powerport', { site: 'alpha-site' }],
    ['dcim.device', { q: '10.20.1.1' }],
    ['dcim.device', { name: 'alpha-rtr1' }, 'config_context'],
  ])('%s %j', async (type, filters, field) => {
    expect((await read(type, filters, field)).warnings).toBe('');
  });
});

describe('count fields', () => {
  beforeAll(() => staged(loop));

  test.each([
    ['dcim.region', 'south', 'prefix_count', 2],
    ['dcim.sitegroup', 'owned', 'prefix_count', 3],
    ['dcim.location', 'hall-a', 'prefix_count', 1],
    ['dcim.devicerole', 'network', 'device_count', 4],
    ['dcim.devicerole', 'compute', 'virtualmachine_count', 1],
    ['tenancy.contactgroup', 'finance', 'contact_count', 1],
    ['dcim.site', 'loop-site', 'circuit_count', 2],
  ])('%s %s has the %s %i', async (type, slug, field, count) => {
    expect(await read(type, { slug }, field)).toEqual({ values: [count], warnings: '' });
    const rows = await netbox.getAll(type, { onWarning: () => {} });
    expect(rows.find((row) => row.slug === slug)[field]).toBe(count);
  });
});

describe('after a move', () => {
  beforeAll(() => staged(moves));

  const BOTH = ['moved-room', 'moved-site'];
  describe.each([
    ['ipam.prefix', 'prefix', ['198.18.2.0/24', '198.18.1.0/24']],
    ['virtualization.cluster', 'name', BOTH],
    ['wireless.wirelesslan', 'ssid', BOTH],
    ['circuits.circuit', 'cid', BOTH],
  ])('%s', (type, field, [inRoom, atSite]) => {
    test.each([
      [{ site: 'former' }, []],
      [{ site: 'present' }, [inRoom]],
      [{ region: 'former' }, []],
      [{ region: 'present' }, [inRoom, atSite].sort()],
      [{ site__n: 'present', region: 'present' }, [atSite]],
      [{ NOT: { site: 'former' }, site_group: 'present' }, [inRoom, atSite].sort()],
      [{ site_group: 'former' }, []],
      [{ site_group: 'present' }, [inRoom, atSite].sort()],
    ])('%j', (filters, right) => expectRight([type, filters, field], right));
  });

  test('providers follow their circuits', async () => {
    expect((await read('circuits.provider', { site: 'former' })).values).toEqual([]);
    expect((await read('circuits.provider', { site: 'present' })).values).toEqual([await idAt('circuits/providers')]);
  });

  test('a narrow token gets the right rows, or forbidden', async () => {
    const narrow = netbox.withToken(await scratch.tokenFor(['ipam.prefix']));
    expect(await narrow.count('ipam.prefix', { filters: { site: 'moved-site', prefix: '198.18.1.0/24' } })).toBe(1);
    const counting = narrow.count('ipam.prefix', { filters: { site: 'present' } }).catch(({ code }) => code);
    expect(await counting).toBe(atLeast('4.6.7') ? 1 : 'forbidden');
  });

  test('a row whose location the token cannot see stays where NetBox has it', async () => {
    const token = await scratch.tokenFor(['ipam.prefix', 'dcim.location'], { 'dcim.location': { slug: 'moved-wing' } });
    const filters = { site: 'alpha-site' };
    expect(await netbox.withToken(token).count('ipam.prefix', { filters })).toBe(
      await netbox.count('ipam.prefix', { filters }),
    );
  });
});

describe('after edits', () => {
  beforeAll(() => staged(rearranged, vlanGroups));

  test('a termination is only at its present side', async () => {
    const { termination_a, termination_z } = await netbox.getOne('circuits.circuit', { filters: { cid: 'TURNED' } });
    expect(termination_a).toBeNull();
    for (const [filters, right] of [
      [{ termination_a_id: termination_z.id }, []],
      [{ termination_z_id: termination_z.id }, ['TURNED']],
      [{ termination_a_id: 'null' }, ['TURNED']],
      [{ termination_a: { term_side: 'Z' } }, []],
    ])
      await expectRight(['circuits.circuit', { cid: 'TURNED', ...filters }, 'cid'], right);
  });

  test.each([
    ['Former bay', []],
    ['Present bay', ['Inner bay']],
  ])('the children of %s are %j', async (name, right) =>
    expectRight(['dcim.modulebay', { parent_id: await idAt(`dcim/module-bays?name=${name}`) }, 'name'], right),
  );

  test('a VLAN group is half full', async () => {
    expect((await read('ipam.vlangroup', { slug: 'half-full' }, 'utilization')).values.map(Number)).toEqual([50]);
  });
});

describe('a cable between two circuits', () => {
  beforeAll(() => staged(loop));

  test.each([{ site: 'loop-site' }, { location: 'loop-location' }])('by %j', (filters) =>
    expectRight(['dcim.cable', filters, 'label'], ['between-circuits']),
  );
});

describe('a device', () => {
  beforeAll(() => staged(contexts, links));

  test('has its ports from templates at its site', async () => {
    const filters = { site: 'echo-yard', device_id: await idAt('dcim/devices?name=from-templates') };
    await expectRight(['dcim.interface', filters, 'name'], ['eth0']);
  });

  test("has the context of its location's parent", async () => {
    const { values, warnings } = await read('dcim.device', { name: 'alpha-rtr1' }, 'config_context');
    expect([values[0].from_hall, warnings]).toEqual([true, '']);
  });

  test('is found by part of its address', () =>
    expectRightOrWarned(['dcim.device', { q: '172.20.0' }, 'name'], ['bravo-sw1'], atLeast('4.5.3'), /given whole/));

  test.each([{ name: 'Hauptstraße' }, { name: 'Hauptstrasse' }, { name__ic: 'straße' }, { q: 'straße' }])(
    'is found by %j',
    (filters) => expectRight(['dcim.device', filters, 'name'], ['Hauptstraße']),
  );
});

test('a choice among the base choices is missed with a warning', () =>
  expectRightOrWarned(['extras.customfieldchoiceset', { choice: 'NO' }, 'name'], ['Countries'], true, /base choices/));
