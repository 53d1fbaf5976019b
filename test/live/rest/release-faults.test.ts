import { inRange } from '@netbox-ts/catalog';
import { connect } from 'netbox-ts/live';
import { beforeAll, describe, expect, test } from 'vitest';
import { atLeast, live } from '../netbox.js';
import { contexts, idAt, links, loop, moves, staged } from '../scenes.js';

const netbox = await connect({ url: live.url, token: live.token });

/** The values of one field, and the warnings as one text. */
async function read(type, filters, field = 'id') {
  const { results, warnings } = await netbox.getObjects(type, { filters, fields: [field] });
  return { values: results.map((row) => row[field]), warnings: (warnings ?? []).join('\n') };
}

/** Holds a read to its right rows, with no warning, unless NetBox gives others: then it must carry `warning`. */
async function expectRightOrWarned([type, filters, field], right, isFaulty, warning) {
  const { values, warnings } = await read(type, filters, field);
  if (!isFaulty) return expect({ values: values.toSorted(), warnings }).toEqual({ values: right, warnings: '' });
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
  });
});

describe('after a move', () => {
  beforeAll(() => staged(moves));

  const BOTH = ['moved-room', 'moved-site'];
  describe.each([
    ['ipam.prefix', 'prefix', '4.6.7', ['198.18.2.0/24', '198.18.1.0/24']],
    ['virtualization.cluster', 'name', '4.6.7', BOTH],
    ['wireless.wirelesslan', 'ssid', '4.6.7', BOTH],
    ['circuits.circuit', 'cid', '4.6.9', BOTH],
  ])('%s', (type, field, mended, [inRoom, atSite]) => {
    test.each([
      [{ site: 'former' }, []],
      [{ site: 'present' }, [inRoom]],
      [{ region: 'former' }, []],
      [{ region: 'present' }, [inRoom, atSite].sort()],
      [{ site_group: 'former' }, []],
      [{ site_group: 'present' }, [inRoom, atSite].sort()],
    ])('%j', (filters, right) => expectRightOrWarned([type, filters, field], right, !atLeast(mended), /has moved/));

    test('the advice gives the right rows', async () => {
      const { values: location_id } = await read('dcim.location', { site: 'present' });
      expect((await read(type, { location_id }, field)).values).toEqual([inRoom]);
    });
  });
});

describe('a cable between two circuits', () => {
  beforeAll(() => staged(loop));

  test.each([{ site: 'loop-site' }, { location: 'loop-location' }])('by %j', (filters) =>
    expectRightOrWarned(
      ['dcim.cable', filters, 'label'],
      ['between-circuits'],
      !atLeast('4.6.2'),
      /circuit terminations/,
    ),
  );

  test('the advice finds it', async () => {
    const { values: circuittermination_id } = await read('circuits.circuittermination', { site: 'loop-site' });
    expect((await read('dcim.cable', { circuittermination_id }, 'label')).values).toEqual(['between-circuits']);
  });
});

describe('a device', () => {
  beforeAll(() => staged(contexts, links));

  test('has its ports from templates at its site', async () => {
    const filters = { site: 'echo-yard', device_id: await idAt('dcim/devices?name=from-templates') };
    const isFaulty = inRange(live.version, { since: '4.3.6', until: '4.4.9' });
    await expectRightOrWarned(['dcim.interface', filters, 'name'], ['eth0'], isFaulty, /from templates/);
  });

  test("has the context of its location's parent", async () => {
    const { values, warnings } = await read('dcim.device', { name: 'alpha-rtr1' }, 'config_context');
    expect('from_hall' in values[0]).toBe(atLeast('4.4.1'));
    expect(/parent location/.test(warnings)).toBe(!atLeast('4.4.1'));
  });

  test('is found by part of its address', () =>
    expectRightOrWarned(['dcim.device', { q: '172.20.0' }, 'name'], ['bravo-sw1'], atLeast('4.5.3'), /given whole/));

  test('is found by a name with ß, or by the spelling that the warning gives', async () => {
    const by = (name) => ['dcim.device', { name }, 'name'];
    await expectRightOrWarned(by('Hauptstraße'), ['Hauptstraße'], !atLeast('4.7.1'), /Write ss/);
    await expectRightOrWarned(by('Hauptstrasse'), ['Hauptstraße'], false, undefined);
  });
});

test('a choice among the base choices is missed with a warning', () =>
  expectRightOrWarned(['extras.customfieldchoiceset', { choice: 'NO' }, 'name'], ['Countries'], true, /base choices/));
