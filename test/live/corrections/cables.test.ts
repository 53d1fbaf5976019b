import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call } from '../../netbox/api.js';
import { CABLE_PATHS, DEVICES, SITES } from '../../netbox/seed/known.js';
import { atLeast, live, raw } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';
import { watchedClient } from './watched.js';

const { netbox, watch } = await watchedClient();
const scratch = new Scratch();
afterAll(() => scratch.remove());

let device: number;
beforeAll(async () => {
  const named = async (list, rest = {}) =>
    (await scratch.add(list, { name: scratch.name, slug: scratch.name, ...rest })).id;
  const device_type = await named('dcim/device-types', {
    model: scratch.name,
    manufacturer: await named('dcim/manufacturers'),
  });
  const role = await idAt('dcim/device-roles?slug=passive');
  device = await named('dcim/devices', { site: await named('dcim/sites'), device_type, role });
});

const LISTS = {
  'dcim.interface': 'dcim/interfaces',
  'dcim.consoleport': 'dcim/console-ports',
  'dcim.consoleserverport': 'dcim/console-server-ports',
  'dcim.powerport': 'dcim/power-ports',
  'dcim.poweroutlet': 'dcim/power-outlets',
  'dcim.frontport': 'dcim/front-ports',
  'dcim.rearport': 'dcim/rear-ports',
};
const FIELDS = ['connected_endpoints', 'connected_endpoints_type', 'connected_endpoints_reachable'];

let made = 0;
async function ports(count, object_type = 'dcim.interface', rest = {}) {
  const type = object_type === 'dcim.interface' ? '1000base-t' : undefined;
  const rows = Array.from({ length: count }, () => ({ device, name: `p${++made}`, type, ...rest }));
  return (await scratch.addAll(LISTS[object_type], rows)).map(({ id }) => ({ object_type, object_id: id }));
}
async function panel() {
  const [rear] = await ports(1, 'dcim.rearport', { type: '8p8c' });
  const rear_port = rear.object_id;
  const mapping = atLeast('4.5') ? { rear_ports: [{ position: 1, rear_port, rear_port_position: 1 }] } : { rear_port };
  return [...(await ports(1, 'dcim.frontport', { type: '8p8c', ...mapping })), rear];
}
const cable = async (a_terminations, b_terminations, rest = {}) =>
  (await scratch.add('dcim/cables', { a_terminations, b_terminations, ...rest })).id;
const edit = (id, ends) => call(live, 'PATCH', `api/dcim/cables/${id}/`, ends);
const addEnd = (cable, cable_end, { object_type, object_id }) =>
  call(live, 'POST', 'api/dcim/cable-terminations/', {
    cable,
    cable_end,
    termination_type: object_type,
    termination_id: object_id,
  });

const idsOf = (nodes) => nodes?.map((node) => node.id ?? node.object_id) ?? null;
const read = ({ object_type, object_id }, fields?) => netbox.getById(object_type, object_id, { fields });
const related = ({ object_type, object_id }, what) => netbox.getRelated(object_type, object_id, what);
const farOf = async (port) => idsOf((await read(port, ['connected_endpoints'])).connected_endpoints);

describe.each([
  ['dcim.interface', 'dcim.interface'],
  ['dcim.consoleserverport', 'dcim.consoleport'],
  ['dcim.powerport', 'dcim.poweroutlet'],
])('a %s whose cable has lost one of two %ss', (nearType, farType) => {
  let [near, kept, removed] = [];
  beforeAll(async () => {
    [near] = await ports(1, nearType);
    [kept, removed] = await ports(2, farType);
    await edit(await cable([near], [kept, removed]), { a_terminations: [near], b_terminations: [kept] });
  });

  test('leaves that one unconnected, whichever fields are read', async () => {
    const stored = (await raw(`${LISTS[farType]}/${removed.object_id}/`)).body;
    expect(stored.connected_endpoints !== null).toBe(!atLeast('4.5.3'));
    const whole = await read(removed);
    expect(whole).toMatchObject({ cable: null, connected_endpoints: null, connected_endpoints_type: null });
    expect(whole.connected_endpoints_reachable).toBeFalsy();
    for (const field of FIELDS) expect(await read(removed, [field])).toEqual({ [field]: whole[field] });
    expect(await related(removed, 'trace')).toEqual({ results: [], reachable: false, truncated: false, warnings: [] });
  });

  test('leaves that one out of the filter connected', async () => {
    const id = idsOf([kept, removed]);
    const found = (connected) => netbox.getAll(farType, { filters: { id, connected }, fields: ['id'] });
    expect([idsOf(await found(true)), idsOf(await found(false))]).toEqual([idsOf([kept]), idsOf([removed])]);
    expect(await netbox.count(farType, { filters: { id, connected: true } })).toBe(1);
  });

  test('is still connected to the other', async () => {
    expect([await farOf(near), await farOf(kept)]).toEqual([idsOf([kept]), idsOf([near])]);
    const { groups, warnings } = await netbox.groupBy(farType, {
      filters: { id: idsOf([kept, removed]) },
      by: ['connected_endpoints_type'],
    });
    expect([groups.map(({ key }) => key.connected_endpoints_type), warnings]).toEqual([[nearType, null], []]);
  });
});

test('each path through a panel shows once after the ends of its cable were edited', async () => {
  const [a, added, b] = await ports(3);
  const [front, rear] = await panel();
  const patch = await cable([a], [front]);
  await cable([rear], [b]);
  for (const origins of [[a], [a, added], [added]]) {
    await edit(patch, { a_terminations: origins, b_terminations: [front] });
    const { results, warnings } = await related(front, 'paths');
    const ends = results.map(({ path }) => [idsOf(path[0]), idsOf(path.at(-1))]);
    expect(ends).toHaveLength(2);
    expect(ends).toContainEqual([idsOf(origins), idsOf([b])]);
    expect(ends).toContainEqual([idsOf([b]), idsOf(origins)]);
    expect(warnings).toEqual([]);
  }
  expect(await farOf(a)).toBeNull();
});

describe('an end that is added as a termination row', () => {
  test.runIf(atLeast('4.5'))('is refused by NetBox', async () => {
    expect((await raw('dcim/cable-terminations/', { method: 'POST', body: '{}' })).status).toBe(405);
  });

  test.skipIf(atLeast('4.5')).each(['connected', 'planned'])('is connected by a %s cable', async (status) => {
    const [a, b, added] = await ports(3);
    const id = await cable([a], [b], { status, length: 2, length_unit: 'm' });
    const [before] = (await related(b, 'trace')).results;
    await addEnd(id, 'B', added);
    const reachable = status === 'connected';
    const { value, warnings } = await watch(() => read(added));
    expect(value).toMatchObject({
      connected_endpoints: [{ id: a.object_id }],
      connected_endpoints_type: 'dcim.interface',
      connected_endpoints_reachable: reachable,
    });
    expect(warnings).toEqual([]);
    for (const field of FIELDS) expect(await read(added, [field])).toEqual({ [field]: value[field] });
    expect(await farOf(a)).toEqual(idsOf([b, added]));
    const filters = { id: idsOf([a, b, added]), connected: reachable };
    expect(await netbox.count('dcim.interface', { filters })).toBe(3);

    const trace = await related(added, 'trace');
    expect(trace).toMatchObject({ reachable, warnings: [] });
    expect(trace.results).toEqual([
      { ...before, near: [before.near[0], expect.objectContaining({ id: added.object_id })] },
    ]);
    expect(idsOf((await related(a, 'trace')).results[0].far)).toEqual(idsOf([b, added]));
  });

  test.skipIf(atLeast('4.5'))('is warned of where the path goes on through a panel', async () => {
    const [a, b, added] = await ports(3);
    const [front, rear] = await panel();
    await cable([rear], [b]);
    await addEnd(await cable([a], [front]), 'A', added);
    const filters = { id: idsOf([a, b, added]) };
    const { warnings } = await netbox.getObjects('dcim.interface', { filters, fields: ['connected_endpoints'] });
    expect(warnings).toEqual([expect.stringContaining(`cable of dcim.interface ${added.object_id},`)]);
    expect(await related(added, 'trace')).toMatchObject({
      results: [{ far: [{ id: front.object_id }] }],
      reachable: false,
      warnings: [expect.stringContaining('goes further')],
    });
  });

  test.skipIf(atLeast('4.5'))('is warned of where a path stops short of it', async () => {
    const [a, b] = await ports(2);
    const [front, rear] = await panel();
    await cable([a], [front]);
    const [, other] = await panel();
    await addEnd(await cable([b], [other]), 'B', rear);
    for (const answer of [await related(a, 'trace'), await related(front, 'paths')])
      expect(answer.warnings).toEqual([expect.stringContaining('goes further')]);
  });

  test.skipIf(atLeast('4.5'))('has its far end for a token that may not view cables', async () => {
    const [a, b, added] = await ports(3);
    await addEnd(await cable([a], [b]), 'B', added);
    const limited = netbox.withToken(await scratch.tokenFor(['dcim.interface']));
    const filters = { id: added.object_id };
    expect(await limited.getObjects('dcim.interface', { filters, fields: FIELDS })).toMatchObject({
      results: [{ connected_endpoints: [{ id: a.object_id }], connected_endpoints_reachable: null }],
      warnings: [expect.stringContaining('not traced')],
    });
  });
});

describe('ports whose paths are sound', () => {
  test.each([...Object.entries(LISTS).slice(0, 5), ['dcim.powerfeed', 'dcim/power-feeds']])(
    "of %s have NetBox's own values, with no side read",
    async (type, list) => {
      const fields = ['id', ...FIELDS];
      const filters = { site_id: await idAt(`dcim/sites?slug=${SITES.alpha.slug}`) };
      const { results } = (await raw(`${list}/?site_id=${filters.site_id}&fields=${fields}&ordering=id&limit=1000`))
        .body;
      const plain = await watch(() => netbox.getAll(type, { filters, fields: ['id'], pageSize: 999 }));
      const { value, warnings, lists } = await watch(() => netbox.getAll(type, { filters, fields }));
      expect(results.length).toBeGreaterThan(0);
      expect([value, warnings, lists]).toEqual([results, [], plain.lists]);
    },
  );

  test.each(Object.values(CABLE_PATHS))('are traced from %s with no warning and no side read', async (port) => {
    const id = await idAt(`dcim/interfaces?device=${DEVICES.router}&name=${port}`);
    const { warnings, lists } = await watch(() => netbox.getRelated('dcim.interface', id, 'trace'));
    expect([warnings, lists.length]).toEqual([[], 2]);
  });
});
