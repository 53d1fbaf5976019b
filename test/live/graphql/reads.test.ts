import { createClient } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { CABLE_PATHS, DEVICES, SECRETS, SITES, TAGS } from '../../netbox/seed/known.js';
import { atLeast, live } from '../netbox.js';
import { failureOf, ids, netbox, restIds, restricted } from './helpers.js';

const ALPHA = `slug:{exact:"${SITES.alpha.slug}"}`;
const ENABLED = 'interfaces:{enabled:{exact:true}}';
const [siteId] = await restIds(`dcim/sites/?slug=${SITES.alpha.slug}`);
const lookup = (value) => (atLeast('4.5') ? `{exact:${value}}` : value);
const custom = (path, condition) => `custom_field_data:{path:"${path}",lookup:{${condition}}}`;

describe('a good read agrees with REST', () => {
  test.each([
    ['device', `site:{id:${lookup(siteId)}}`, `dcim/devices/?site_id=${siteId}`],
    ['device', `status:${lookup('STATUS_PLANNED')}`, 'dcim/devices/?status=planned'],
    ['device', 'tenant:{name:{is_null:true}}', 'dcim/devices/?tenant_id=null'],
    ['device', 'interfaces:{name:{regex:"."}}', 'dcim/devices/?interfaces=true'],
    ['device', 'NOT:{interfaces:{name:{regex:"."}}}', 'dcim/devices/?interfaces=false'],
    ['site', `tags:{slug:{exact:"${TAGS.monitored}"}}`, `dcim/sites/?tag=${TAGS.monitored}`],
    ['site', `${ALPHA},OR:{tags:{slug:{exact:"none"}}}`, `dcim/sites/?id=${siteId}`],
    ['site', custom('tier', 'string_lookup:{exact:"gold"}'), 'dcim/sites/?cf_tier=gold'],
    ['site', custom('power_budget', 'float_comparison_lookup:{gte:0,lt:2}'), `dcim/sites/?id=${siteId}`],
    ['site', custom('audit_date', 'date_lookup:{gte:"",lt:"2024-06-01"}'), `dcim/sites/?id=${siteId}`],
    ['site', custom('billed_to', 'int_comparison_lookup:{gte:1}'), 'dcim/sites/?cf_tier=gold&cf_tier=silver'],
    [
      'ip_address',
      'parent:["10.20.1.0/255.255.255.0","2001:DB8::/64"]',
      'ipam/ip-addresses/?parent=10.20.1.0/24&parent=2001:db8::/64',
    ],
  ])('%s{%s}', async (model, filters, rest) => {
    const { data, truncated, warnings } = await netbox.graphql(`{rows:${model}_list(filters:{${filters}}){id}}`);
    expect(data.rows.length).toBeGreaterThan(0);
    expect({ rows: ids(data.rows), truncated, warnings }).toEqual({
      rows: await restIds(rest),
      truncated: [],
      warnings: [],
    });
  });
});

test("the other release's grammar is refused with this one's", async () => {
  const error = await failureOf(netbox.graphql(`{site_list(filters:{id:${atLeast('4.5') ? 1 : '{exact:1}'}}){id}}`));
  expect(error.message).toContain(atLeast('4.5') ? '`id: {exact: 1}`' : '`id: 1`');
});

test('DISTINCT is added through variables, fragments and merged or skipped fields, and text stays text', async () => {
  const query = `query Other{rack_list{...Rack}} fragment Rack on RackType{id}
    query Wanted($filters:String!,$since:DateTime,$on:Boolean!){...Devices
      device_list(filters:{${ENABLED},NOT:{name:{exact:$filters}},created:{gte:$since}})@include(if:$on){name}}
    fragment Devices on Query{device_list(filters:{${ENABLED},NOT:{name:{exact:$filters}},created:{gte:$since}}){id}}`;
  for (const on of [true, false]) {
    const variables = { filters: '"}){id} \\ $x', since: new Date(0), on };
    const { data } = await netbox.graphql(query, variables, { operationName: 'Wanted' });
    const plain = await netbox.graphql(`{device_list(filters:{${ENABLED},DISTINCT:true}){id}}`);
    expect(ids(data.device_list)).toEqual(ids(plain.data.device_list));
    expect('name' in data.device_list[0]).toBe(on);
  }
});

test('a nested list has each row once, or is refused on the releases that repeat them', async () => {
  const read = netbox.graphql(`{site(id:${siteId}){devices(filters:{interfaces:{name:{regex:"."}}}){id}}}`);
  if (atLeast('4.5.5') && !atLeast('4.6.8')) expect((await failureOf(read)).code).toBe('refused');
  else
    expect(ids((await read).data.site.devices)).toEqual(
      await restIds(`dcim/devices/?site_id=${siteId}&interfaces=true`),
    );
});

test('only the union members that were left out gain a type name', async () => {
  const names = JSON.stringify([CABLE_PATHS.complete, CABLE_PATHS.direct]);
  const { data, warnings } = await netbox.graphql(`{interface_list(filters:{device:{name:{exact:"${DEVICES.router}"}},
    name:{in_list:${names}}}){link_peers{... on InterfaceType{name}}}}`);
  expect(data.interface_list).toEqual([
    { link_peers: [{ __typename: 'FrontPortType' }] },
    { link_peers: [{ name: expect.any(String) }] },
  ]);
  expect(warnings).toEqual([expect.stringContaining('... on FrontPortType')]);
});

describe('maxRows', () => {
  const clamp = { limits: { maxRows: 2, clampRows: true } };

  test('fails a list that has more, and passes one that has just as many', async () => {
    const { length } = await restIds('tenancy/tenants/');
    const read = (maxRows) => netbox.graphql('{tenant_list{id}}', {}, { limits: { maxRows } });
    expect((await read(length)).data.tenant_list).toHaveLength(length);
    expect((await failureOf(read(length - 1))).issues).toMatchObject([{ key: 'maxRows' }]);
  });

  test.each([
    ['{site_list{id}}', {}, 2],
    ['{site_list(pagination:{limit:50}){id}}', {}, 2],
    ['{site_list(pagination:{offset:0}){id}}', {}, 2],
    ['{site_list(pagination:{limit:1}){id}}', {}, 1],
    ['query($n:Int){site_list(pagination:{limit:$n}){id}}', { n: 50 }, 2],
    ['query($p:OffsetPaginationInput){site_list(pagination:$p){id}}', { p: { limit: 50 } }, 2],
  ])('clamps %s and says how to go on', async (query, variables, kept) => {
    const all = (await netbox.graphql('{site_list{id}}')).data.site_list;
    expect(await netbox.graphql(query, variables, clamp)).toEqual({
      data: { site_list: all.slice(0, kept) },
      truncated: ['site_list'],
      warnings: [expect.stringContaining(`offset: ${kept}`)],
    });
  });

  test('clamps a nested list only if it has a limit', async () => {
    const { data, truncated } = await netbox.graphql(
      `{site_list(filters:{${ALPHA}}){some:devices(pagination:{limit:50}){id} devices{id}}}`,
      {},
      clamp,
    );
    expect(truncated).toEqual(['site_list.0.some']);
    expect(data.site_list[0].some).toHaveLength(2);
    expect(ids(data.site_list[0].devices)).toEqual(await restIds(`dcim/devices/?site_id=${siteId}`));
  });
});

describe('a failure says what happened', () => {
  test('a missing id', async () => {
    const error = await failureOf(netbox.graphql('query($id:ID!){gone:device(id:$id){id}}', { id: 2_000_000_000 }));
    expect(error).toMatchObject({ code: 'not_found', issues: [{ key: 'gone', locations: [{ line: 1, column: 16 }] }] });
    expect(error.message).toContain('2000000000');
  });

  test('a bad token', async () => {
    expect((await failureOf(netbox.withToken('0'.repeat(40)).graphql('{site_list{id}}'))).code).toBe('unauthorized');
  });

  test('a list that the token may not view, which NetBox answers with no rows', async () => {
    expect(await failureOf(restricted.graphql('{rack_list{id} tenant_list{id}}'))).toMatchObject({
      code: 'forbidden',
      issues: [{ key: 'rack_list' }],
      data: { rack_list: [] },
    });
    expect(await restricted.graphql('{site_list(filters:{name:{i_contains:"none"}}){id}}')).toMatchObject({
      warnings: [],
    });
  });

  test('errors beside data, which is attached', async () => {
    const error = await failureOf(restricted.graphql('{device_list{role{id}}}'));
    expect(error.code).toBe('graphql_error');
    if (atLeast('4.6.8')) return;
    const partial = await failureOf(netbox.graphql('{inventory_item_template_list{id component{__typename}}}'));
    expect(partial.data.inventory_item_template_list.length).toBeGreaterThan(0);
  });

  test('a response past its limit', async () => {
    const read = netbox.graphql('{interface_list{name}}', {}, { limits: { maxResponseBytes: 200 } });
    expect((await failureOf(read)).code).toBe('response_too_large');
  });
});

test('secrets are redacted under any alias, in pages too, and cannot be filtered on', async () => {
  const careful = createClient({ url: live.url, token: live.token, redactSecrets: true });
  const query = '{webhook_list{name:secret}}';
  expect(JSON.stringify(await netbox.graphql(query))).toContain(SECRETS.webhook);
  const answers = [await careful.graphql(query)];
  for await (const row of careful.iterateGraphql(query)) answers.push(row);
  expect(JSON.stringify(answers)).not.toContain(SECRETS.webhook);
  expect((await failureOf(careful.graphql('{webhook_list(filters:{secret:{starts_with:"s"}}){id}}'))).code).toBe(
    'refused',
  );
  await careful.close();
});
