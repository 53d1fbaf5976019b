import { afterAll, describe, expect, it } from 'vitest';
import { SITES } from '../../netbox/seed/known.js';
import { serveAdministrator } from './serve.js';

const mcp = await serveAdministrator({ maxGraphqlLimit: 3, maxFields: 6, maxDepth: 3 });
afterAll(() => mcp.close());

describe('netbox_graphql', () => {
  it('takes variables as a JSON string', async () => {
    const query = 'query($slug: String!) { site_list(filters: {slug: {exact: $slug}}) { name } }';
    expect(await mcp.call('netbox_graphql', { query, variables: JSON.stringify({ slug: SITES.alpha.slug }) })).toEqual({
      data: { site_list: [{ name: SITES.alpha.name }] },
    });
  });

  it.each([
    ['no limit', '{ device_list { id } }'],
    ['an inline limit', '{ device_list(pagination: {limit: 500}) { id } }'],
    ['a limit in a variable', 'query($n: Int!) { device_list(pagination: {limit: $n}) { id } }', { n: 500 }],
    [
      'pagination in a variable',
      'query($p: OffsetPaginationInput) { device_list(pagination: $p) { id } }',
      { p: { limit: 9 } },
    ],
  ])('clamps a root list with %s, and says so', async (_name, query, variables) => {
    expect(await mcp.call('netbox_graphql', { query, variables })).toMatchObject({
      data: { device_list: { length: 3 } },
      truncated: ['device_list'],
      warnings: expect.arrayContaining([expect.stringContaining('offset: 3')]),
    });
  });

  it('names a list that its own limit cut, and clamps a nested one', async () => {
    const own = await mcp.call('netbox_graphql', { query: '{ device_list(pagination: {limit: 2}) { id } }' });
    expect(own).toMatchObject({ data: { device_list: { length: 2 } }, truncated: ['device_list'] });
    const alpha = `filters: {slug: {exact: "${SITES.alpha.slug}"}}`;
    const query = `{ site_list(${alpha}) { devices(pagination: {limit: 500}) { id } } }`;
    expect(await mcp.call('netbox_graphql', { query })).toMatchObject({
      data: { site_list: [{ devices: { length: 3 } }] },
      truncated: ['site_list.0.devices'],
    });
  });

  it.each([
    ['deep', '{ device_list { site { region { name } } } }'],
    ['wide', '{ device_list { id name serial status position description } }'],
  ])('runs a query that is too %s only with confirm', async (_name, query) => {
    expect(await mcp.refusal('netbox_graphql', { query })).toContain('confirm=true');
    expect((await mcp.call('netbox_graphql', { query, confirm: true })).data.device_list).toHaveLength(3);
  });

  it('has a ceiling that confirm does not lift', async () => {
    const query = '{ region_list { parent { parent { parent { parent { parent { id } } } } } } }';
    expect(await mcp.refusal('netbox_graphql', { query, confirm: true })).toContain('ceiling');
  });

  it.each([
    ['mutation { x }', /read/i],
    ['{ site_list { nmae } }', /"name"/],
    ['{ device_list(filters: {name: null}) { id } }', /null/],
  ])('refuses %s', async (query, fix) => {
    expect(await mcp.refusal('netbox_graphql', { query })).toMatch(fix);
  });
});

describe('netbox_graphql_schema', () => {
  it('lists the roots', async () => {
    expect((await mcp.call('netbox_graphql_schema', {})).roots).toContainEqual(
      expect.stringMatching(/\bdevice_list\b.*: \(filters, pagination/),
    );
  });

  it.each(['IPAddressType', 'ip_address_list', 'ipam.ipaddress', 'ipam.ip-addresses', 'IPAddress'])(
    'finds a type as %s',
    async (type) => {
      const answer = await mcp.call('netbox_graphql_schema', { type });
      expect(answer.type).toBe('IPAddressType');
      expect(answer.fields).toContain('vrf: VRFType');
      expect(answer.filters).toContain('vrf: VRFFilter');
      expect(answer.inputs).toContainEqual(expect.stringContaining('i_contains'));
    },
  );

  it("does not answer with another app's model", async () => {
    const refusal = await mcp.refusal('netbox_graphql_schema', { type: 'virtualization.interface' });
    expect(refusal).toContain('virtualization.vminterface');
  });

  it('gives the values of an enum, and the nearest names for a mistake', async () => {
    expect((await mcp.call('netbox_graphql_schema', { type: 'SiteStatusEnum' })).values).toContain('STATUS_ACTIVE');
    expect(await mcp.refusal('netbox_graphql_schema', { type: 'devices_list' })).toContain('device_list');
  });
});
