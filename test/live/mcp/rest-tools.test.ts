import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { CABLE_PATHS, CUSTOM_FIELDS, DEVICES, IPAM, RACK, SITES, TENANTS, USERS } from '../../netbox/seed/known.js';
import { live, raw } from '../netbox.js';
import { connectTo, HTTP } from './clients.js';
import { idOf, serveAdministrator } from './serve.js';

const mcp = await serveAdministrator();
afterAll(() => mcp.close());

describe('netbox_get_objects', () => {
  it('compacts, keeps ids, and keeps a null that was asked for', async () => {
    const [device] = (await raw(`dcim/devices/?name=${DEVICES.server}`)).body.results;
    const given = { object_type: 'dcim.device', filters: { name: DEVICES.server } };
    const { results } = await mcp.call('netbox_get_objects', { ...given, fields: ['id', 'status', 'site', 'tenant'] });
    const site = { id: device.site.id, name: SITES.charlie.name };
    expect(results).toEqual([{ id: device.id, status: device.status.value, site, tenant: null }]);
    const [whole] = (await mcp.call('netbox_get_objects', given)).results;
    expect(whole).toMatchObject({ id: device.id, name: DEVICES.server, site, created: device.created });
    expect(JSON.stringify(whole)).not.toMatch(/"tenant"|\/api\//);
  });

  it('gives only the values at dotted paths, and paths through one list as its objects', async () => {
    const { results } = await mcp.call('netbox_get_objects', {
      object_type: 'dcim.device',
      filters: { name: DEVICES.server },
      fields: [
        'site',
        'site.region.name',
        'site.racks.name',
        'interfaces.name',
        'interfaces.type',
        `cf_${CUSTOM_FIELDS.select}`,
      ],
    });
    expect(results).toEqual([
      {
        site: { id: expect.any(Number), name: SITES.charlie.name },
        'site.region.name': null,
        'site.racks.name': ['C-01'],
        interfaces: [
          { name: 'eno1', type: '1000base-t' },
          { name: 'tun0', type: 'virtual' },
        ],
        [`cf_${CUSTOM_FIELDS.select}`]: null,
      },
    ]);
  });

  it('reaches every row by following next', async () => {
    const ids = [];
    for (let offset = '0'; offset; ) {
      const page = await mcp.call('netbox_get_objects', { object_type: 'dcim.device', fields: '["id"]', offset });
      ids.push(...page.results.map(({ id }) => id));
      offset = page.next && /offset=(\d+)/.exec(page.next)[1];
    }
    expect(ids.length).toBeGreaterThan(5);
    expect(ids.sort()).toEqual((await raw('dcim/devices/?limit=1000')).body.results.map(({ id }) => id).sort());
  });

  it("takes the official server's calls", async () => {
    const blank = { object_type: 'dcim.site', filters: {}, fields: [], brief: false, offset: 0, ordering: null };
    expect((await mcp.call('netbox_get_objects', { ...blank, limit: 2 })).results).toHaveLength(2);
    const sorted = await mcp.call('netbox_get_objects', {
      ...blank,
      brief: true,
      ordering: ['-id'],
      filters: { limit: 1 },
    });
    expect(sorted.results).toMatchObject([{ id: await idOf('dcim/sites/?ordering=-id') }]);
    expect(sorted.results[0].created).toBeUndefined();
  });

  it.each([
    [{ filters: { id__in: [1] } }, /id: \[/],
    [{ filters: { site__name: 'a' } }, /Use site with the slug/],
    [{ filters: { tenant_id: null } }, /null/],
    [{ filters: { site: SITES.alpha.name } }, SITES.alpha.slug],
    [{ fields: ['nmae'] }, /\bname\b/],
    [{ object_type: 'dcim.devise' }, /dcim\.device\b/],
    [{ filter: {} }, 'Did you mean filters?'],
  ])('refuses %j with the fix', async (given, fix) => {
    expect(await mcp.refusal('netbox_get_objects', { object_type: 'dcim.device', ...given })).toMatch(fix);
  });

  it('passes on the warning about a loose custom field', async () => {
    const filters = { [`cf_${CUSTOM_FIELDS.textLoose}`]: 'prod' };
    expect((await mcp.call('netbox_get_objects', { object_type: 'dcim.site', filters })).warnings).toHaveLength(1);
  });

  it('warns of a list inside a string, which matches nothing', async () => {
    const filters = { name: JSON.stringify([DEVICES.router]) };
    expect(await mcp.call('netbox_get_objects', { object_type: 'dcim.device', filters })).toMatchObject({
      count: 0,
      warnings: [expect.stringMatching(/^name: .*JSON list/)],
    });
  });

  it('keeps to the limits on pages and size', async () => {
    const small = await serveAdministrator({ maxRestLimit: 2, maxPages: 3, maxResponseKb: 1 });
    onTestFinished(small.close);
    const given = { object_type: 'dcim.device', limit: 100 };
    const cut = await small.call('netbox_get_objects', { ...given, fields: ['id'] });
    expect(cut).toMatchObject({ incomplete: true, next: expect.stringContaining('offset=6'), results: { length: 6 } });
    expect(await small.refusal('netbox_get_objects', given)).toMatch(
      /^response_too_large: The first \d rows are \d+ KB, and the limit is 1 KB. Name fewer fields/,
    );
    expect(await small.refusal('netbox_describe', {})).toMatch(/The answer is \d+ KB, and the limit is 1 KB/);
    const query = '{ __schema { types { fields { name } } } }';
    expect(await small.refusal('netbox_graphql', { query })).toMatch(/is over 16 KB, and the limit is 1 KB. Select/);
  });
});

it('netbox_get_object_by_id reads one object, or says that there is none', async () => {
  const id = await idOf(`dcim/sites/?slug=${SITES.alpha.slug}`);
  const given = { object_type: 'dcim.site', object_id: String(id), fields: ['name'] };
  expect(await mcp.call('netbox_get_object_by_id', given)).toEqual({ name: SITES.alpha.name });
  expect(await mcp.refusal('netbox_get_object_by_id', { ...given, object_id: 999_999 })).toMatch(/^not_found/);
});

it('netbox_get_changelogs tells who renamed a site, and pages through filters too', async () => {
  const object_id = await idOf(`dcim/sites/?slug=${SITES.renamed.slug}`);
  const site = { object_type: 'dcim.site', object_id };
  const { results } = await mcp.call('netbox_get_changelogs', { ...site, filters: { user_name: USERS.operator } });
  expect(results).toMatchObject([
    {
      action: 'update',
      prechange_data: { name: SITES.renamed.formerName },
      postchange_data: { name: SITES.renamed.name },
    },
  ]);
  const { count } = await mcp.call('netbox_get_changelogs', { ...site, limit: 1 });
  const last = await mcp.call('netbox_get_changelogs', { ...site, filters: { limit: 1, offset: count - 1 } });
  expect(last).toMatchObject({ next: null, results: [{ action: 'create' }] });
});

describe('netbox_search_objects', () => {
  it('finds a tenant, with fields that not every type has', async () => {
    const found = await mcp.call('netbox_search_objects', { query: 'Dunder', fields: ['id', 'name'] });
    expect(found['tenancy.tenant']).toEqual([{ id: expect.any(Number), name: TENANTS.dunder.name }]);
    expect(found.failed).toBeUndefined();
  });

  it('always has the common types, and a further one only with a match, in short', async () => {
    const found = await mcp.call('netbox_search_objects', { query: 'North Coast' });
    expect(found).toMatchObject({ 'dcim.device': [], 'dcim.manufacturer': [] });
    expect(found['dcim.region']).toEqual([{ id: expect.any(Number), display: 'North Coast' }]);
    expect(Object.keys(found)).toHaveLength(12);
  });

  it('says how to go on with a cut list', async () => {
    const { count } = (await raw('dcim/devices/?q=alpha')).body;
    const { next } = await mcp.call('netbox_search_objects', {
      query: 'alpha',
      object_types: ['dcim.device'],
      limit: 1,
    });
    expect(next['dcim.device']).toBe(
      `${count - 1} more of ${count}: netbox_get_objects with filters={"q":"alpha"}, offset=1.`,
    );
  });

  it('names each type that failed, and fails when all did', async () => {
    const restricted = await connectTo(HTTP, { url: mcp.url, token: live.restrictedToken });
    onTestFinished(restricted.close);
    const search = { query: 'alpha', object_types: ['dcim.site', 'ipam.vlan', 'dcim.rack'] };
    const found = await restricted.call('netbox_search_objects', search);
    expect(Object.keys(found.failed).sort()).toEqual(['dcim.rack', 'ipam.vlan']);
    expect([found['dcim.site'].length > 0, found['ipam.vlan']]).toEqual([true, undefined]);
    expect(await restricted.refusal('netbox_search_objects', { ...search, object_types: ['ipam.vlan'] })).toContain(
      'ipam.vlan',
    );
  });
});

describe('netbox_get_related', () => {
  const related = async (object_type, query, name, limit) =>
    mcp.call('netbox_get_related', { object_type, object_id: await idOf(query), related: name, limit });

  it('traces a cable to its far end', async () => {
    const query = `dcim/interfaces/?device=${DEVICES.router}&name=${CABLE_PATHS.complete}`;
    const { reachable, results } = await related('dcim.interface', query, 'trace');
    expect(reachable).toBe(true);
    expect(results.at(-1).far).toMatchObject([{ object_type: 'dcim.interface', device: { name: DEVICES.host } }]);
  });

  it('gives spans that cover both faces of a rack', async () => {
    const { results } = await related('dcim.rack', `dcim/racks/?name=${RACK.name}`, 'elevation');
    expect(results.reduce((units, { from, to }) => units + to - from + 0.5, 0)).toBe(2 * RACK.height);
    expect(results).toContainEqual(
      expect.objectContaining({ face: 'rear', device: { id: expect.any(Number), name: DEVICES.rearMounted } }),
    );
  });

  it('says that there are more free addresses', async () => {
    const free = await related('ipam.prefix', `ipam/prefixes/?prefix=${IPAM.prefix}&vrf_id=null`, 'available-ips', 60);
    expect(free).toMatchObject({ next: expect.stringContaining('higher limit'), results: { length: 60 } });
  });

  it('names the reads that a type has', async () => {
    const given = { object_type: 'dcim.rack', object_id: 1, related: 'trace' };
    expect(await mcp.refusal('netbox_get_related', given)).toContain('elevation');
  });
});

it.each([
  ['netbox_get_objects', { object_type: 'dcim.devise' }],
  ['netbox_search_objects', { query: 'a', object_types: ['users.objectpermission', 'dcim.devise'] }],
  ['netbox_get_related', { object_type: 'dcim.site', object_id: 1, related: 'trace' }],
  ['netbox_graphql', { query: 'query A { site_list { id } } query B { site_list { id } }' }],
  ['netbox_graphql', { query: `{ site_list { ${[...'abcdefghijk'].map((alias) => `${alias}: id`)} } }` }],
  ['netbox_graphql', { query: '{ contact_list(pagination: {offset: 1, limit: 1}) { id } }' }],
])("%s advises none of the client's methods or options (%#)", async (tool, given) => {
  const [{ text }] = (await mcp.callTool(tool, given)).content;
  expect(text).toMatch(/^refused|"warnings"/);
  expect(text).not.toMatch(/\b(get|iterate|object)[A-Z]|maxUrlBytes|raise|pass operationName/);
});

it('netbox_describe lists the types, and the fields and filters of one', async () => {
  expect((await mcp.call('netbox_describe', {})).object_types).toContain('ipam.ipaddress');
  const { fields, filters, custom_fields } = await mcp.call('netbox_describe', {
    object_type: 'dcim.device',
    detail: true,
  });
  const { relations } = await mcp.call('netbox_describe', { object_type: 'dcim.device' });
  expect(relations).toContain('site: dcim.site');
  expect(relations).toContain('interfaces: list of dcim.interface');
  expect(fields).toContain('site: dcim.site');
  expect(filters).toContainEqual(expect.stringMatching(/\bsite\b.*: slug of dcim.site/));
  expect(filters).toContainEqual(expect.stringMatching(/^status: .*active\|/));
  expect(custom_fields).toContainEqual(
    expect.objectContaining({ name: CUSTOM_FIELDS.select, choices: expect.any(Array) }),
  );
});
