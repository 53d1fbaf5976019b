import { idAt, type Scene } from './scenes.js';

/** VMs that are placed only through a cluster, and a chassis without a master at a site that is then renamed. */
export const placed: Scene = async ({ add, named, change }) => {
  const type = await idAt('virtualization/cluster-types');
  const places = [
    ['region', 'dcim.region', 'dcim/regions'],
    ['site_group', 'dcim.sitegroup', 'dcim/site-groups'],
  ];
  for (const [place, scope_type, list] of places) {
    const scope = { scope_type, scope_id: await named(list, `holds-a-cluster-${place}`) };
    const cluster = await add('virtualization/clusters', { name: `In a ${place}`, type, ...scope });
    await add('virtualization/virtual-machines', { name: `in-a-${place}`, cluster, memory: 1 });
  }
  const site = await named('dcim/sites', 'renamed-later');
  await add('dcim/devices', {
    name: 'masterless',
    site,
    role: await idAt('dcim/device-roles'),
    device_type: await idAt('dcim/device-types?model=CS-1'),
    virtual_chassis: await add('dcim/virtual-chassis', { name: 'No master' }),
    vc_position: 1,
  });
  await change('dcim/sites', site, { name: 'Renamed later' });
};

/** A group of two users, and two contacts on the cluster of {@link placed}, for filters that join. */
export const joined: Scene = async ({ add }) => {
  const groups = [await add('users/groups', { name: 'Two users' })];
  for (const username of ['first-of-two', 'second-of-two'])
    await add('users/users', { username, password: 'Aa1-only-for-a-proof', groups });
  const cluster = {
    object_type: 'virtualization.cluster',
    object_id: await idAt('virtualization/clusters?name=In a region'),
  };
  for (const name of ['Reception', 'NOC desk']) {
    const who = { contact: await idAt(`tenancy/contacts?name=${name}`), role: await idAt('tenancy/contact-roles') };
    await add('tenancy/contact-assignments', { ...cluster, ...who });
  }
};

/** Rows that NetBox sorts otherwise than by their text. */
export const unsorted: Scene = async ({ add, named }) => {
  const parent = await idAt('dcim/regions?slug=south');
  await named('dcim/sites', 'in-alpine', { region: await named('dcim/regions', 'alpine', { parent }) });
  for (const address of ['198.18.77.1/32', '198.18.77.9/24']) await add('ipam/ip-addresses', { address });
};
