import { createClient, filterSchema, objectTypes } from 'netbox-ts/nautobot';
import { createTestClient } from 'netbox-ts/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';

const uuid = (digits) => `${digits.padEnd(8, '0')}-0000-4000-8000-000000000000`;

afterEach(() => vi.unstubAllEnvs());

test("createClient reads Nautobot's variables, and not NetBox's", async () => {
  vi.stubEnv('NAUTOBOT_URL', 'http://localhost:1').stubEnv('NAUTOBOT_TOKEN', 'its');
  vi.stubEnv('NETBOX_URL', 'http://localhost:2').stubEnv('NETBOX_TOKEN', 'foreign');
  const requests = [];
  const fetch = async (...given) =>
    requests.push(new Request(...given)) && Response.json({ 'netbox-version': '4.3.3' });
  await expect(createClient({ fetch }).count('dcim.device')).rejects.toThrow('This client is for Nautobot');
  expect(requests.map(({ url, headers }) => [url, headers.get('authorization')])).toEqual([
    ['http://localhost:1/api/status/', 'Token its'],
  ]);
});

test.each([
  [{ untagged_vlan: [10, uuid('1')], device: 'sw1', mtu__isnull: true, cf_owner: 'ops' }, true],
  [{ nmae: 'a' }, false],
  [{ mtu__empty: true }, false],
])('filterSchema judges %j', (filters, isGood) => {
  expect(objectTypes).toContain('dcim.interface');
  expect(filterSchema('dcim.interface').safeParse(filters).success).toBe(isGood);
});

describe('a test client', () => {
  const acme = { id: uuid('a'), name: 'Acme' };
  const devices = [
    { id: uuid('9f'), name: 'sw2', tenant: null, position: null },
    { id: uuid('10'), name: 'sw1', tenant: acme, position: 3 },
  ];
  const nautobot = createTestClient(createClient, { rows: { 'dcim.device': devices, 'tenancy.tenant': [acme] } });

  test.each([
    [{}, ['sw1', 'sw2']],
    [{ tenant: 'Acme' }, ['sw1']],
    [{ tenant__n: acme.id }, ['sw2']],
    [{ tenant: { name__ic: 'acm' } }, ['sw1']],
    [{ tenant__isnull: true, position__isnull: true }, ['sw2']],
  ])('applies %j', async (filters, names) => {
    expect((await nautobot.getAll('dcim.device', { filters })).map(({ name }) => name)).toEqual(names);
  });

  test('finds a row by its UUID, with what it includes', async () => {
    const options = { fields: ['name'], include: { tenant: { fields: ['name'] } } };
    expect(await nautobot.getById('dcim.device', uuid('10'), options)).toEqual({
      name: 'sw1',
      tenant: { name: 'Acme' },
    });
  });

  test('answers related reads from a function, and refuses GraphQL', async () => {
    const client = createTestClient(createClient, { related: (type, id) => [{ address: `${type} ${id}` }] });
    const { results } = await client.getRelated('ipam.prefix', uuid('1'), 'available-ips');
    expect(results).toEqual([{ address: `ipam.prefix ${uuid('1')}` }]);
    await expect(client.graphql('{ devices { name } }')).rejects.toThrow('does not answer GraphQL');
  });

  test.each([{ q: 'sw' }, { location: 'Oslo' }])('does not pretend to answer %j', async (filters) => {
    await expect(nautobot.count('dcim.device', { filters })).rejects.toThrow('Only Nautobot knows');
  });
});
