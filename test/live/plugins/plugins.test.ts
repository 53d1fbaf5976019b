import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient as createBundledClient } from 'netbox-ts';
import { type CodegenResult, diff, generate } from 'netbox-ts/codegen';
import { connect } from 'netbox-ts/live';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Instance } from '../../../packages/client/src/backends/netbox/instance/instance.js';
import { createTransport } from '../../../packages/client/src/http/transport.js';
import { queryOf } from '../../../packages/client/src/query/query.js';
import { compile } from '../../codegen/compile.js';
import { readEveryForm, typeErrors } from '../../codegen/rows.js';
import { scratchFolders, sourcesIn } from '../../codegen/scratch.js';
import { call, type Server, send } from '../../netbox/api.js';
import { startNetBox, type TestNetBox } from '../../netbox/start.js';
import { atLeast } from '../netbox.js';
import { byRest, expectSameRows, mappedFields, mappingOf, trialsOf, tried } from '../route/sweep.js';
import { PLUGINS } from './plugins.js';
import { createPluginRows } from './rows.js';

const folder = scratchFolders();

// It starts a NetBox of its own, which can only be the release on PyPI.
describe.runIf(atLeast('4.7'))('a NetBox with plugins and a status of its own', () => {
  const out = folder();
  let server: TestNetBox;
  let connection: Server;
  let generated: CodegenResult;
  let module: typeof import('netbox-ts');

  beforeAll(async () => {
    const FIELD_CHOICES = { 'dcim.Site.status+': [['flooded', 'Flooded', 'blue']] };
    server = await startNetBox({ seed: false, plugins: PLUGINS, settings: { FIELD_CHOICES } });
    connection = { url: server.url, token: server.token };
    await createPluginRows(server);
    generated = await generate({ ...connection, out });
    module = await import(join(out, 'index.ts'));
  });

  afterAll(() => server?.stop());

  it("gets a type for each plugin model that has an endpoint, under NetBox's own label", async () => {
    const { results } = await call(server, 'GET', 'api/core/object-types/?limit=1000');
    const listed = results.filter((type) => type.is_plugin_model && type.rest_api_endpoint);
    expect(listed.length).toBeGreaterThan(20);
    const { types } = await diff('4.7', server.url, { token: server.token });
    const labels = listed.map((type) => `${type.app_label}.${type.model}`);
    // The DNS plugin also serves NetBox's prefixes at an endpoint of its own.
    expect(types).toEqual({ added: [...labels, 'netbox_dns.prefix'].sort(), removed: [] });
    expect(generated.warnings).toEqual([]);
  });

  it('types their filters, fields, custom fields and GraphQL, and the added status', () => {
    writeFileSync(
      join(out, 'use.ts'),
      `import { createClient, type GraphQL, type ObjectOf } from './index.js';
      const netbox = createClient();
      const zone = await netbox.getOne('netbox_dns.zone', { filters: { name: 'example.com', cf_signed: true } });
      export const signed: boolean | null = zone.custom_fields.signed;
      export const name: GraphQL.NetBoxDNSZoneType['name'] = zone.name;
      export const values: string[] = (await netbox.getAll('netbox_bgp.community')).map((row) => row.value);
      export const status: ObjectOf<'dcim.site'>['status']['value'] = 'flooded';
      await netbox.count('dcim.site', { filters: { status: 'flooded' } });
      // @ts-expect-error
      await netbox.count('netbox_dns.record', { filters: { zone__name: 'example.com' } });`,
    );
    expect(compile(sourcesIn(out))).toEqual([]);
  });

  it.each([
    ['the generated client', async () => module.createClient(connection)],
    ['connect()', () => connect(connection)],
  ])('is read through %s', async (_, open) => {
    const netbox = await open();
    const zones = (filters) => netbox.getAll('netbox_dns.zone', { filters, fields: ['name'] });
    expect(await zones({ status: 'parked' })).toEqual([{ name: 'example.org' }]);
    expect(await zones({ cf_signed: true })).toEqual([{ name: 'example.com' }]);
    await expect(zones({ name__contains: 'org' })).rejects.toMatchObject({ code: 'refused' });
    expect(await netbox.count('netbox_bgp.community', { filters: { value: '65000:2' } })).toBe(1);
    const { data } = await netbox.graphql('{ netbox_dns_zone_list { name } }');
    expect(data.netbox_dns_zone_list).toHaveLength(2);
    await netbox.close();
  });

  it("sends the plugins' rows as they are typed", async () => {
    const netbox = module.createClient(connection);
    const reads = [];
    for (const type of module.objectTypes.filter((label) => /^netbox_(dns|bgp)\./.test(label))) {
      reads.push(...(await readEveryForm(netbox, type)));
    }
    await netbox.close();
    expect(reads.filter(({ rows }) => rows.length > 0).length).toBeGreaterThanOrEqual(8 * 4);
    expect(typeErrors(reads, './index.js', out)).toEqual([]);
  });

  it("maps the plugins' types to GraphQL, with REST's rows", async () => {
    const transport = createTransport(connection);
    const model = await (await new Instance({ typed: undefined, trustsTypes: false }).serverFor(transport)()).model();
    const proved = [];
    for (const type of model.labels.filter((label) => /^netbox_(dns|bgp)\./.test(label)).map(model.type)) {
      const subject = { transport, type, mapping: await mappingOf(transport, type) };
      const query = subject.mapping && queryOf(type, { fields: mappedFields(subject) });
      const rows = query ? await byRest(transport, query) : [];
      if (rows.length === 0) continue;
      await expectSameRows(subject, query, rows);
      for (const term of await trialsOf(subject, rows, 0))
        expect.soft((await tried(subject, [term])).fault).toBeUndefined();
      proved.push(type.label);
    }
    // The lists of netbox_bgp take no pagination, so they stay with REST.
    expect(proved).toEqual(['nameserver', 'record', 'view', 'zone'].map((name) => `netbox_dns.${name}`));
  });

  it('reads a branch apart from the main data', async () => {
    const { schema_id: branch } = await call(server, 'POST', 'api/plugins/branching/branches/', { name: 'Plan' });
    await server.manage(['rqworker', '--burst']);
    const body = JSON.stringify({ name: 'Planned', slug: 'planned' });
    const made = await send(server, 'api/dcim/sites/', {
      method: 'POST',
      body,
      headers: { 'x-netbox-branch': branch },
    });
    expect(made.status).toBe(201);

    const seen = async (netbox) => [
      await netbox.getAll('dcim.site', { fields: ['slug'] }),
      (await netbox.graphql('{ site_list { slug } }')).data.site_list,
    ];
    const planned = [{ slug: 'planned' }];
    expect(await seen(module.createClient(connection))).toEqual([[], []]);
    expect(await seen(module.createClient({ ...connection, branch }))).toEqual([planned, planned]);
    expect(await seen(createBundledClient({ ...connection, branch }))).toEqual([planned, planned]);
    expect(await seen(await connect({ ...connection, branch }))).toEqual([planned, planned]);
    const unknown = module.createClient({ ...connection, branch: 'abcd1234' });
    await expect(unknown.count('dcim.site')).rejects.toThrow(/branch/i);
  });
});
