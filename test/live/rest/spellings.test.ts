import { createClient } from 'netbox-ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { live } from '../netbox.js';
import { idAt } from '../scenes.js';
import { Scratch } from '../scratch.js';

const netbox = createClient({ url: live.url, token: live.token });
const scratch = new Scratch();
afterAll(() => scratch.remove());

const idsOf = (rows) => rows.map(({ id }) => id).sort((a, b) => a - b);
const found = async (type, text) =>
  idsOf((await netbox.search(text, { objectTypes: [type], fields: ['id'] })).results[type].results);

describe('a search finds an address', () => {
  let [mac, mention, port, address] = [];

  beforeAll(async () => {
    [mac, mention] = await scratch.addAll('dcim/mac-addresses', [
      { mac_address: '02:AB:CE:00:11:22' },
      { mac_address: '02:00:00:00:77:01', description: 'was 02ab.ce00.1122' },
    ]);
    const device = await idAt('dcim/devices');
    port = await scratch.add('dcim/interfaces', {
      device,
      name: scratch.name,
      type: '8gfc-sfpp',
      wwn: '50:01:43:80:AB:CE:00:11',
    });
    address = await scratch.add('ipam/ip-addresses', { address: '2001:db8:77::abce/64' });
  });

  test.each([
    '02:ab:ce:00:11:22',
    '02-AB-CE-00-11-22',
    '02abce001122',
    '02abce-001122',
    '02ab-ce00-1122',
    '02 ab ce 00 11 22',
    '2:ab:ce:0:11:22',
    '02-AB-CE',
  ])('as %s', async (text) => {
    expect(await found('dcim.macaddress', text)).toEqual([mac.id]);
  });

  test('beside the rows that hold the text as typed', async () => {
    const { results } = await netbox.search('02ab.ce00.1122', { fields: ['id'] });
    expect(results['dcim.macaddress']).toMatchObject({ count: 2, results: [{ id: mac.id }, { id: mention.id }] });
  });

  test.each(['50:01:43:80:ab:ce:00:11', '5001.4380.abce.0011', '50014380ABCE0011'])(
    'that is the WWN %s',
    async (text) => {
      expect(await found('dcim.interface', text)).toEqual([port.id]);
    },
  );

  test('of IPv6, written in full', async () => {
    expect(await found('ipam.ipaddress', '2001:0DB8:0077:0000:0000:0000:0000:ABCE')).toEqual([address.id]);
  });
});

describe.each(['NFC', 'NFD'])('text that is typed in %s', (form) => {
  const typed = 'Zürich'.normalize(form);
  let rows = [];
  const read = async (filters) =>
    idsOf(await netbox.getAll('tenancy.tenant', { filters: { id: idsOf(rows), ...filters }, fields: ['id'] }));

  beforeAll(async () => {
    rows = await scratch.addAll(
      'tenancy/tenants',
      ['Zürich'.normalize('NFC'), 'Zürich'.normalize('NFD'), 'Zurich'].map((description, at) => {
        const name = `${scratch.name}-${form}-${at}`;
        return { name, slug: name, description };
      }),
    );
  });

  const keys = ['description', 'description__ic', 'description__ie', 'q'];
  test.each(keys)('finds both forms by %s', async (key) => {
    expect(await read({ [key]: typed })).toEqual(idsOf(rows.slice(0, 2)));
    expect(await read({ NOT: { [key]: typed } })).toEqual([rows[2].id]);
  });

  test.each(['description__n', 'description__nic'])('leaves both out by %s', async (key) => {
    expect(await read({ [key]: typed })).toEqual([rows[2].id]);
  });
});
