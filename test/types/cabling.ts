import { createClient, type WatchState } from 'netbox-ts';
import { createClient as createNautobotClient } from 'netbox-ts/nautobot';

const netbox = createClient();
const nautobot = createNautobotClient();

export async function watching(state: WatchState): Promise<(string | number)[]> {
  const watch = await netbox.watch('dcim.interface', { fields: ['name', 'device.id'], state });
  const { changed } = await watch.refresh({ whole: true });
  // @ts-expect-error Only the chosen fields are there.
  watch.rows[0]?.mtu;
  // @ts-expect-error A watch has the checks of a read.
  await netbox.watch('dcim.device', { filters: { id__in: [1] } });
  const { changes, cursor } = await netbox.changes({ objectType: ['dcim.site'], fields: ['id'] });
  return [cursor, ...changes.map(({ id }) => id), ...changed.map(({ before }) => before.name)];
}

export async function cabling(): Promise<[number[], string[]]> {
  const { nodes } = await netbox.topology({ devices: { site: { name: 'A' } }, kind: 'power' });
  const { devices } = await nautobot.impact('dcim.powerfeed', ['a-uuid']);
  await netbox.impact('dcim.devices', 1);
  // @ts-expect-error The conditions are checked.
  await netbox.topology({ devices: { id__in: [1] } });
  // @ts-expect-error A site cannot fail.
  await netbox.impact('dcim.site', [1]);
  return [nodes.map(({ id }) => id), devices.map(({ id }) => id)];
}

export async function farEnds(): Promise<[(string | null)[] | null, { name: string }[] | object[], string | null]> {
  const toRouter = { 'dcim.interface': { device: { role: 'router' } } } as const;
  const row = await netbox.getOne('dcim.interface', {
    filters: { connected_endpoints: { some: toRouter }, link_peers: { none: {} }, NOT: { link_peers: toRouter } },
    fields: ['connected_endpoints.dcim.interface.device.name', 'link_peers.device.name'],
    include: { link_peers: { 'dcim.frontport': { fields: ['name'] } } },
  });
  // @ts-expect-error The far conditions are checked.
  await netbox.count('dcim.interface', { filters: { link_peers: { some: { 'dcim.interface': { id__in: [1] } } } } });
  // @ts-expect-error A cable leads to no site.
  await netbox.count('dcim.interface', { filters: { link_peers: { some: { 'dcim.site': {} } } } });
  const port = await nautobot.getOne('dcim.interface', {
    filters: { connected_endpoint: toRouter },
    fields: ['cable_peer.dcim.interface.name'],
  });
  return [
    row['connected_endpoints.dcim.interface.device.name'],
    row.link_peers,
    port['cable_peer.dcim.interface.name'],
  ];
}
