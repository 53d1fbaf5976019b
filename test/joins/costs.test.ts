import { createClient } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { tableServer } from './table-server.js';

const numbers = (length) => Array.from({ length }, (_, at) => at + 1);
const clientOf = (fetch) =>
  createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', route: 'rest', fetch });

describe('each far row is read once, though the near rows go round 25,000 of them', () => {
  const devices = numbers(25_000).map((id) => ({ id, name: `d${id}`, site: { id: 1 + (id % 2) } }));
  const interfaces = numbers(75_000).map((id) => ({ id, device: { id: 1 + (id % devices.length) } }));
  const sites = numbers(2).map((id) => ({ id, name: `s${id}` }));

  /** Ids are places in these tables, so a request looks only at the rows that it can match. */
  function counting() {
    const sent = { devices: 0 };
    async function fetch(input) {
      const url = new URL(String(input));
      const named = url.searchParams.getAll('id').map((id) => devices[Number(id) - 1]);
      url.searchParams.delete('id');
      const window = interfaces.slice(
        Number(url.searchParams.get('id__gt')),
        Number(url.searchParams.get('id__lte') ?? Infinity),
      );
      const tables = {
        'dcim/sites': sites,
        'dcim/devices': named.length > 0 ? named : devices,
        'dcim/interfaces': window,
      };
      const answer = await tableServer(tables)(url);
      const { results } = await answer.clone().json();
      if (url.pathname.includes('devices')) sent.devices += results.length;
      return answer;
    }
    return { sent, netbox: clientOf(fetch) };
  }

  test('by groupBy', async () => {
    const { sent, netbox } = counting();
    const { groups } = await netbox.groupBy('dcim.interface', { by: ['device.site.name'] });
    expect([groups.map(({ count }) => count), sent.devices]).toEqual([[37_500, 37_500], 25_000]);
  });

  test('by iterate', async () => {
    const { sent, netbox } = counting();
    let wrong = 0;
    for await (const { id, device } of netbox.iterate('dcim.interface', {
      fields: ['id'],
      include: { device: { fields: ['name'] } },
    }))
      wrong += Number(device.name !== `d${interfaces[id - 1].device.id}`);
    expect([wrong, sent.devices]).toEqual([0, 25_000]);
  });
});

describe('through one type of several, the nested object is asked for', () => {
  const addresses = ['dcim.interface', 'dcim.interface', 'ipam.fhrpgroup', null].map((type, at) => ({
    id: at + 1,
    assigned_object_type: type,
    assigned_object_id: type && 7,
    assigned_object: type && { id: 7, display: 'nested' },
  }));
  const served = () => tableServer({ 'ipam/ip-addresses': addresses, 'dcim/interfaces': [{ id: 7, name: 'eth0' }] });
  const idsAskedWithNested = ({ urls }) =>
    urls
      .map((url) => new URL(url).searchParams)
      .filter((asked) => asked.get('fields')?.split(',').includes('assigned_object'))
      .map((asked) => asked.getAll('id'));

  test('never by groupBy', async () => {
    const fetch = served();
    const { groups } = await clientOf(fetch).groupBy('ipam.ipaddress', { by: ['assigned_object.dcim.interface.name'] });
    expect(groups.map(({ key, count }) => [Object.values(key)[0], count])).toEqual([
      ['eth0', 2],
      [null, 2],
    ]);
    expect(idsAskedWithNested(fetch)).toEqual([]);
  });

  test('by include only for the rows of another type', async () => {
    const fetch = served();
    const include = { assigned_object: { 'dcim.interface': { fields: ['name'] } } };
    const rows = await clientOf(fetch).getAll('ipam.ipaddress', { fields: ['id'], include });
    expect(rows.map((row) => row.assigned_object)).toEqual([
      { name: 'eth0' },
      { name: 'eth0' },
      addresses[2].assigned_object,
      null,
    ]);
    expect(idsAskedWithNested(fetch)).toEqual([['3']]);
  });
});
