import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';
import { tableServer } from './table-server.js';

function explaining() {
  const fetch = tableServer({});
  return {
    urls: fetch.urls,
    netbox: createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch }),
  };
}

test('a plain read is one step, and nothing is sent', async () => {
  const { netbox, urls } = explaining();
  const { steps } = await netbox.explain('dcim.site', { filters: { status: ['active', 'planned'] } });
  expect([steps, urls]).toEqual([['Read whole rows of dcim.site where status=active,planned, by REST.'], []]);
});

test('a join names each step by the ones that it rests on', async () => {
  const { steps } = await explaining().netbox.explain('dcim.interface', {
    filters: { cabled: false, device: { name__ic: 'rtr' }, ip_addresses: { none: {} } },
    fields: ['name'],
    include: { device: { fields: ['name'] } },
  });
  expect(steps.map((step) => step.replace(/, by (REST|GraphQL).*/, ''))).toEqual([
    'Note which rows of dcim.interface exist, since later ones will not have been judged.',
    'Read the ids of dcim.device where name__ic=rtr',
    'Read the assigned_object_id of ipam.ipaddress',
    'Read name, device of dcim.interface where cabled=false and the row existed at step 1 and device_id is among step 2 and id is not among step 3',
    'Read name of dcim.device where id is the device of a row of step 4',
  ]);
});

test('it tells the route, the parts of a long list, and a union', async () => {
  const { netbox } = explaining();
  const stepsOf = async (filters) => (await netbox.explain('dcim.interface', { filters, fields: ['name'] })).steps;
  expect(await stepsOf({})).toEqual([expect.stringContaining('by GraphQL')]);
  expect(await stepsOf({ device_id: Array.from({ length: 400 }, (_, at) => at + 1) })).toEqual([
    expect.stringContaining('device_id=(400 values), in 2 parts'),
  ]);
  expect((await stepsOf({ OR: [{ name: 'a' }, { mtu: 9000 }] })).at(-1)).toBe('Take each row of step 1, step 2 once.');
});

test('it refuses what the read would refuse', async () => {
  await expect(explaining().netbox.explain('dcim.site', { filters: { id__in: [1] } })).rejects.toThrow('bare key');
});

test('onProgress does not change the requests of a read', async () => {
  const devices = Array.from({ length: 30 }, (_, at) => ({ id: at + 1, name: 'a' }));
  const interfaces = Array.from({ length: 1200 }, (_, at) => ({ id: at + 1, device: { id: 2 + (at % 20) } }));
  const [quiet, watched] = await Promise.all(
    [undefined, () => {}].map(async (onProgress) => {
      const fetch = tableServer({ 'dcim/devices': devices, 'dcim/interfaces': interfaces });
      const netbox = createClient({ url: 'http://netbox.test', token: 't', schema: 'bundled', fetch });
      const read = { filters: { id__lte: 5, interfaces: { none: {} } }, fields: ['id', 'name'], onProgress };
      return [await netbox.getAll('dcim.device', read), fetch.urls];
    }),
  );
  expect(quiet[0]).toEqual([devices[0]]);
  expect(watched).toEqual(quiet);
});
