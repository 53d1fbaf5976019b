import { CUSTOM_FIELDS } from '../netbox/seed/known.js';
import { atLeast, raw } from './netbox.js';
import { get } from './placeholders.js';

/** Makes and changes rows beside the seed's. */
interface Stage {
  /** Gives the new row's id. */
  add(list: string, row: object): Promise<number>;
  /** Adds a row that has a slug, which is also its name. */
  named(list: string, slug: string, row?: object): Promise<number>;
  change(list: string, id: number, row: object): Promise<void>;
}

export type Scene = (stage: Stage) => Promise<void>;

/** Sets the scenes up, and gives the function that deletes their rows. */
export async function staged(...scenes: Scene[]): Promise<() => Promise<void>> {
  const paths: string[] = [];
  async function write(method: string, path: string, row?: object): Promise<number> {
    const { status, body } = await raw<{ id: number }>(path, { method, body: row && JSON.stringify(row) });
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body).slice(0, 500)}`);
    return body.id;
  }
  const stage: Stage = {
    async add(list, row) {
      const id = await write('POST', `${list}/`, row);
      paths.unshift(`${list}/${id}/`);
      return id;
    },
    named: (list, slug, row) => stage.add(list, { name: slug, slug, ...row }),
    change: async (list, id, row) => void (await write('PATCH', `${list}/${id}/`, row)),
  };
  const clear = async () => {
    for (const path of paths) await write('DELETE', path);
  };
  try {
    for (const scene of scenes) await scene(stage);
  } catch (error) {
    await clear();
    throw error;
  }
  return clear;
}

export const idAt = async (request: string): Promise<number> => (await get(request)).body.results[0].id;

async function circuit({ add }: Stage, cid: string, type: string, ...ends: number[]): Promise<number[]> {
  const [provider, kind] = [await idAt('circuits/providers'), await idAt('circuits/circuit-types')];
  const id = await add('circuits/circuits', { cid, provider, type: kind });
  const made = [];
  for (const [index, termination_id] of ends.entries()) {
    const end = { circuit: id, term_side: 'AZ'[index], termination_type: type, termination_id };
    made.push(await add('circuits/circuit-terminations', end));
  }
  return made;
}

/** A device of a type that has one interface template. */
async function device({ add, named }: Stage, name: string, rest: object = {}): Promise<number> {
  const slug = name.replace(/\W/g, '').toLowerCase();
  const device_type = await named('dcim/device-types', slug, {
    model: name,
    manufacturer: await idAt('dcim/manufacturers'),
  });
  await add('dcim/interface-templates', { device_type, name: 'eth0', type: '1000base-t' });
  const [role, site] = [await idAt('dcim/device-roles?slug=passive'), await idAt('dcim/sites?slug=echo-yard')];
  return add('dcim/devices', { name, device_type, role, site, ...rest });
}

const cabled = (object_type: string, ...ids: number[]) => ids.map((object_id) => ({ object_type, object_id }));

/** `moved-site`, and the parent of `moved-room`, go from what is called `former` to what is called `present`. */
export const moves: Scene = async (stage) => {
  const { add, named, change } = stage;
  const place = async (slug: string) => {
    const above = { region: await named('dcim/regions', slug), group: await named('dcim/site-groups', slug) };
    return { above, site: await named('dcim/sites', slug, above) };
  };
  const [former, present] = [await place('former'), await place('present')];
  const site = await named('dcim/sites', 'moved-site', former.above);
  const wing = await named('dcim/locations', 'moved-wing', { site: former.site });
  const room = await named('dcim/locations', 'moved-room', { site: former.site, parent: wing });
  const type = await idAt('virtualization/cluster-types');
  for (const [name, scope_type, scope_id, prefix] of [
    ['moved-site', 'dcim.site', site, '198.18.1.0/24'],
    ['moved-room', 'dcim.location', room, '198.18.2.0/24'],
  ] as const) {
    await add('ipam/prefixes', { prefix, scope_type, scope_id });
    const cluster = await add('virtualization/clusters', { name, type, scope_type, scope_id });
    await add('virtualization/virtual-machines', { name, cluster });
    await add('wireless/wireless-lans', { ssid: name, scope_type, scope_id });
    await circuit(stage, name, scope_type, scope_id);
  }
  await change('dcim/sites', site, present.above);
  await change('dcim/locations', wing, { site: present.site });
};

/** `loop-site` has two circuits, one with both ends there, a cable between them, and a VLAN through a group. */
export const loop: Scene = async (stage) => {
  const { add, named } = stage;
  const site = await named('dcim/sites', 'loop-site');
  const location = await named('dcim/locations', 'loop-location', { site });
  const [, near] = await circuit(stage, 'BOTH-ENDS', 'dcim.location', location, location);
  const [far] = await circuit(stage, 'ONE-END', 'dcim.location', location);
  await add('dcim/cables', {
    label: 'between-circuits',
    a_terminations: cabled('circuits.circuittermination', near),
    b_terminations: cabled('circuits.circuittermination', far),
  });
  const group = await named('ipam/vlan-groups', 'loop-vlans', { scope_type: 'dcim.site', scope_id: site });
  await add('ipam/vlans', { name: 'Through a group', vid: 7, group });
};

/** Contexts on the parent of `alpha-rtr1`'s location, and on the parent of `from-templates`'s platform. */
export const contexts: Scene = async (stage) => {
  const { add, named } = stage;
  const parent = await named('dcim/platforms', 'parent-platform');
  await device(stage, 'from-templates', { platform: await named('dcim/platforms', 'child-platform', { parent }) });
  const hall = await idAt('dcim/locations?slug=hall-a');
  await add('extras/config-contexts', { name: 'Hall', data: { from_hall: true }, locations: [hall] });
  await add('extras/config-contexts', { name: 'Platform', data: { from_platform: true }, platforms: [parent] });
};

/** An edited group with one VLAN in two ids, and a VLAN at the location of `bravo-gw1`'s cluster. */
export const vlanGroups: Scene = async ({ add, named, change }) => {
  const group = await named('ipam/vlan-groups', 'half-full', { vid_ranges: [[1, 2]] });
  await add('ipam/vlans', { name: 'One of two', vid: 1, group });
  await change('ipam/vlan-groups', group, { description: 'Edited' });
  const scope = { scope_type: 'dcim.location', scope_id: await idAt('dcim/locations?slug=cage-b1') };
  await add('ipam/vlans', { name: 'In the cage', vid: 8, group: await named('ipam/vlan-groups', 'cage', scope) });
};

/** A circuit end that changed sides, and a module with a bay that left `Former bay`. */
export const rearranged: Scene = async (stage) => {
  const { add, change } = stage;
  const [end] = await circuit(stage, 'TURNED', 'dcim.site', await idAt('dcim/sites?slug=echo-yard'));
  await change('circuits/circuit-terminations', end, { term_side: 'Z' });
  const on = { device: await device(stage, 'chassis') };
  const former = await add('dcim/module-bays', { ...on, name: 'Former bay' });
  const present = await add('dcim/module-bays', { ...on, name: 'Present bay' });
  const module_type = await idAt('dcim/module-types?model=Filler plate');
  const module = await add('dcim/modules', { ...on, module_bay: former, module_type });
  await add('dcim/module-bays', { ...on, name: 'Inner bay', module });
  await change('dcim/modules', module, { module_bay: present });
};

/** `Hauptstraße` has a cellular interface, a trunk cable of two lanes, and `unplugged`, whose cable was deleted. */
export const links: Scene = async (stage) => {
  const { add } = stage;
  const on = await device(stage, 'Hauptstraße');
  const port = (name: string, type = '1000base-t') => add('dcim/interfaces', { device: on, name, type });
  const ends = async (...names: string[]) => cabled('dcim.interface', ...(await inTurn(names, port)));
  await port('modem', 'lte');
  const once = { a_terminations: await ends('unplugged'), b_terminations: await ends('also-unplugged') };
  const { body } = await raw<{ id: number }>('dcim/cables/', { method: 'POST', body: JSON.stringify(once) });
  await raw(`dcim/cables/${body.id}/`, { method: 'DELETE' });
  if (!atLeast('4.5')) return;
  const [a_terminations, b_terminations] = [await ends('lane-a1', 'lane-a2'), await ends('lane-b1', 'lane-b2')];
  await add('dcim/cables', { profile: 'trunk-2c1p', a_terminations, b_terminations });
};

/** Many rows of one address. */
export const anycast: Scene = async ({ add }) => {
  for (let made = 0; made < 18; made++) await add('ipam/ip-addresses', { address: '1.0.0.1/32', role: 'anycast' });
};

/** The site `orphaned` names a deleted tenant in a custom field. */
export const orphaned: Scene = async ({ named }) => {
  const body = JSON.stringify({ name: 'gone', slug: 'gone' });
  const { id } = (await raw<{ id: number }>('tenancy/tenants/', { method: 'POST', body })).body;
  await named('dcim/sites', 'orphaned', { custom_fields: { [CUSTOM_FIELDS.object]: id } });
  await raw(`tenancy/tenants/${id}/`, { method: 'DELETE' });
};

/** Addresses that a search finds only in one spelling. */
export const spellings: Scene = async (stage) => {
  await stage.add('dcim/mac-addresses', { mac_address: '02:AB:CD:00:11:22' });
  const port = { name: 'fc0', type: '8gfc-sfpp', wwn: '50:01:43:80:AB:CD:00:11' };
  await stage.add('dcim/interfaces', { device: await device(stage, 'with-wwn'), ...port });
};

async function inTurn<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}
