import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { afterEach, expect, test, vi } from 'vitest';

const [oslo, lima] = [
  { id: 1, name: 'Oslo', slug: 'oslo', time_zone: 'Europe/Oslo' },
  { id: 2, name: 'Lima', slug: 'lima', time_zone: null },
];
const active = { value: 'active', label: 'Active' };
const rows = {
  'dcim.site': [lima, oslo],
  'dcim.device': [
    {
      id: 1,
      name: 'sw10',
      site: oslo,
      status: active,
      tenant: null,
      position: 3,
      tags: [
        { id: 1, slug: 'a' },
        { id: 2, slug: 'b' },
      ],
    },
    {
      id: 2,
      name: 'sw9',
      site: oslo,
      status: { value: 'planned' },
      tenant: { id: 5 },
      position: null,
      tags: [{ id: 1, slug: 'a' }],
    },
    { id: 3, name: 'rtr', site: lima, status: active, tenant: null, position: 1.5, tags: [] },
  ],
  'dcim.interface': [{ id: 7, device: { id: 3 } }],
  'ipam.ipaddress': [{ id: 9, assigned_object_type: 'dcim.interface', assigned_object_id: 7 }],
};
const netbox = createTestClient(createClient, { rows });
const ids = async (options, client = netbox) => (await client.getAll('dcim.device', options)).map(({ id }) => id);
const fetch = vi.spyOn(globalThis, 'fetch');
afterEach(() => expect(fetch).not.toHaveBeenCalled());

test.each([
  [{}, [1, 2, 3]],
  [{ site: 'oslo', status: 'active' }, [1]],
  [{ site_id__n: 1 }, [3]],
  [{ tenant_id: 'null', position__gte: 2 }, [1]],
  [{ position__empty: true }, [2]],
  [{ name__isw: 'SW', name__n: 'sw9' }, [1]],
  [{ tag: ['a', 'b'] }, [1]],
  [{ OR: [{ name: 'rtr' }, { status: 'planned' }] }, [2, 3]],
  [{ site: { name: 'Lima' } }, [3]],
  [{ NOT: { interfaces: { some: { ip_addresses: { some: {} } } } } }, [1, 2]],
  [{ name: 'none' }, []],
])('applies %j', async (filters, expected) => {
  expect(await ids({ filters })).toEqual(expected);
});

test('answers each method from the same rows', async () => {
  expect(
    await netbox.getById('dcim.device', 1, { fields: ['name'], include: { site: { fields: ['time_zone'] } } }),
  ).toEqual({ name: 'sw10', site: { time_zone: 'Europe/Oslo' } });
  expect(await netbox.getObjects('dcim.device', { fields: ['id'], ordering: '-position', limit: 2 })).toEqual({
    count: 3,
    results: [{ id: 2 }, { id: 1 }],
    nextOffset: 2,
    warnings: [],
  });
  expect(await ids({ limit: 2 })).toEqual([1, 2]);
  expect(await netbox.withToken('other').count('dcim.site')).toBe(2);
  expect((await netbox.groupBy('dcim.device', { by: ['site.name'] })).groups).toEqual([
    { key: { 'site.name': 'Oslo' }, count: 2 },
    { key: { 'site.name': 'Lima' }, count: 1 },
  ]);
  expect(await netbox.findOne('dcim.site', { filters: { slug: 'lima' } })).toEqual(lima);
  expect(await netbox.findOne('dcim.site', { filters: { slug: 'bern' } })).toBeUndefined();
  await expect(netbox.findOne('dcim.site')).rejects.toMatchObject({ code: 'multiple_results' });
  await expect(netbox.getById('dcim.site', 9)).rejects.toMatchObject({ code: 'not_found' });
  expect((await netbox.status()).version).toBe('4.3.3');
});

test.each([
  [{ filters: { id__in: [1] } }, 'bare key'],
  [{ filters: { q: 'sw' } }, 'Only NetBox knows'],
  [{ filters: { region: 'europe' } }, 'Only NetBox knows'],
  [{ filters: { role: 'router' } }, 'Only NetBox knows'],
  [{ unchecked: { anything: 1 } }, 'Only NetBox knows'],
  [{ filters: { name: 'RTR' } }, 'only by case'],
  [{ filters: { serial: 'x' } }, 'lacks this field'],
  [{ filters: { tenant: 'x' } }, 'tenant.slug'],
  [{ filters: { rack: {} } }, 'no rows of this type'],
  [{ filters: { cf_owner: 'x' } }, 'no such custom field'],
  [{ fields: ['serial'] }, 'lacks this field'],
  [{ ordering: 'name' }, 'sort differently'],
  [{ ordering: 'site' }, 'how it sorts'],
])('does not pretend to answer %j', async (options, words) => {
  await expect(ids(options)).rejects.toThrow(words);
});

test('leaves what it cannot apply to a function, and a row that is changed does not change the next answer', async () => {
  const reads = [];
  const customFields = [{ name: 'owner', type: 'text', filterLogic: 'exact', objectTypes: ['dcim.device'] }];
  const answer = (read) => (reads.push(read) ? rows['dcim.device'].slice(1) : []);
  const client = createTestClient(createClient, { rows: { 'dcim.device': answer }, customFields });
  expect(await ids({ filters: { q: 'sw', cf_owner: 'me' } }, client)).toEqual([2, 3]);
  expect(reads).toEqual([{ filters: { q: ['sw'], cf_owner: ['me'] }, ordering: [] }]);
  (await client.getById('dcim.device', 3)).site.name = 'changed';
  expect((await client.getById('dcim.device', 3)).site.name).toBe('Lima');
});

test('checks GraphQL and related reads, and answers them from functions', async () => {
  const client = createTestClient(createClient, {
    graphql: () => ({ site_list: [] }),
    related: (_type, id) => [{ address: `10.0.${id}.1/24` }],
  });
  expect(await client.graphql('{ site_list { name } }')).toEqual({
    data: { site_list: [] },
    truncated: [],
    warnings: [],
  });
  await expect(client.graphql('{ site_list { nmae } }')).rejects.toThrow('Did you mean "name"');
  expect((await client.getRelated('ipam.prefix', 4, 'available-ips')).results).toEqual([{ address: '10.0.4.1/24' }]);
  await expect(netbox.getRelated('ipam.prefix', 4, 'available-ips')).rejects.toThrow('the function related');
  await expect(netbox.graphql('{ site_list { name } }')).rejects.toThrow('the function graphql');
});

test('omit takes a field out of the rows as the test gives them, and makes none up', async () => {
  const found = await netbox.findOne('dcim.site', { filters: { slug: 'oslo' }, omit: ['time_zone'] });
  expect(found).toStrictEqual({ id: 1, name: 'Oslo', slug: 'oslo' });
});
