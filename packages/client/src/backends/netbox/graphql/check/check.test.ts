import { parse } from 'graphql';
import { graphqlSource as v43 } from 'netbox-ts/v4.3';
import { graphqlSource as v47 } from 'netbox-ts/v4.7';
import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../common/graphql/limits.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import { notesIn, quirksOf } from '../quirks.js';
import { check, readRequest } from './check.js';

async function checker({ sdl, netboxVersion }) {
  const schema = await typedSchema(sdl);
  return (query, variables?, limits?, name?) => {
    const checked = check(
      readRequest(query, variables, name, { ...DEFAULT_LIMITS, ...limits }),
      quirksOf(netboxVersion),
      { schema },
    );
    return { ...checked, notes: notesIn(checked.findings).map(String) };
  };
}
const [old, recent] = [await checker(v43), await checker(v47)];

/** `device{X}` stands for the list of devices under the filter X. */
const expand = (text) => text.replace(/^(\w+)(\{.*\})$/s, '{$1_list(filters:$2){id}}');
const FILTER = 'query($f:DeviceFilter){device_list(filters:$f){id}}';

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    expect(error.code).toBe('refused');
    return error;
  }
  throw new Error('It was not refused.');
}

describe.each([
  ['4.3', old],
  ['4.7', recent],
])('in the grammar of %s', (_version, run) => {
  test.each([
    'device{}',
    'device{DISTINCT:null,name:{exact:""}}',
    'device{name:{in_list:[]}}',
    'device{name:{is_null:true},asset_tag:{is_null:false}}',
    'site{name:{is_null:false}}',
    'device{rack:{name:{is_null:true}}}',
    'device{OR:{site_id:1,OR:{site_id:2}}}',
    'site{tags:{slug:{exact:"a"}},OR:{tags:{slug:{exact:"b"}}}}',
    'site{NOT:{tags:{slug:{exact:"a"},OR:{slug:{exact:"b"}}}}}',
    'site{NOT:{tags:{slug:{exact:"a"}}},AND:{NOT:{tags:{slug:{exact:"b"}}}}}',
    'device{tags:{slug:{exact:"a"}},site:{tags:{slug:{exact:"b"}}}}',
    'device{NOT:{interfaces:{mtu:{comparison_lookup:{range:{start:1,end:9}}}}}}',
    'device{NOT:{location_id:{id:1,match_type:DESCENDANTS}}}',
    'prefix{scope_type:{model:{exact:"site"}},AND:{scope_id:1,OR:{scope_id:2}}}',
    'vlan{vid:{comparison_lookup:{range:{start:9,end:10}}}}',
    'site{created:{range:{start:"2024-01-01T10:00:00+05:00",end:"2024-01-01T06:00:00Z"}}}',
    'ip_address{parent:[" 10.0.0.1/8","10.0.0.0/255.0.0.0","2001:DB8::/32","::ffff:10.0.0.0/104","10.0.0.1"]}',
    'ip_address{parent:"10.0.0.0/8",address:{exact:"2001:DB8:0::1/64",starts_with:"2001:db8::0"}}',
    'prefix{prefix:{contains:"10.20",in_list:["10.20.0.0/16","2001:0db8::/32"]}}',
    'mac_address{mac_address:{exact:"00:00:5E:00:53:0A",regex:"[a-fA-F]\\\\D"}}',
    'device{name:{regex:"a\\\\\\\\b"}}',
    '{site_list{devices(filters:{tags:{slug:{exact:"a"}}},pagination:{limit:3}){id}}}',
    '{site_list(pagination:{limit:null}){id} __typename __type(name:"SiteType"){name}}',
    'query($t:ID=5,$p:OffsetPaginationInput){device_list(filters:{tenant_id:$t},pagination:$p){id}}',
    'query($t:ID,$on:Boolean=false){site_list{id devices(filters:{tenant_id:$t})@include(if:$on){id}}}',
  ])('%s is let through', (query) => {
    expect(run(expand(query)).roots.length).toBeGreaterThan(0);
  });

  test.each([
    ['device{rack_id:null}', 'rack: {name: {is_null: true}}'],
    ['interface{device_id:null}', 'device: {created: {is_null: true}}'],
    ['device{position:null}', 'position: {comparison_lookup: {is_null: true}}'],
    ['device{serial:{exact:null}}', 'serial: {exact: ""}'],
    ['{device_list(filters:null){id}}', 'null condition'],
    [
      '{site_list{...D}} fragment D on SiteType{...{devices(filters:{AND:{name:{is_null:null}}}){id}}}',
      'null condition',
    ],
    ['device{AND:{DISTINCT:true}}', 'holds no condition'],
    ['rack_reservation{units:{contains:[]}}', 'empty list'],
    [FILTER, '"$f" has no value'],
    ['device{site:{tags:{slug:{exact:"a"}}},AND:{site:{tags:{slug:{exact:"b"}}}}}', 'same related row'],
    ['device{NOT:{interfaces:{mtu:{comparison_lookup:{gt:1,lt:9}}}}}', 'Under NOT'],
    ['prefix{scope_type:{model:{exact:"site"}},scope_id:1,OR:{scope_id:2}}', 'scope_type'],
    ['ip_address{assigned_object_id:1}', 'assigned_object_type'],
    ['ip_address{parent:["10.0.0.0/8","010.0.0.0/8"]}', '"010.0.0.0/8" is not a network'],
    ['ip_address{parent:["fe80::1%eth0/64"]}', 'is not a network'],
    ['ip_address{parent:["10.0.0.0/255.0.255.0"]}', 'is not a network'],
    ['ip_address{parent:["10.0.0.0/"]}', 'is not a network'],
    ['ip_range{start_address:{exact:"2001:DB8:0::1"}}', 'starts_with: "2001:db8::1/"'],
    ['prefix{prefix:{in_list:["2001:db8::1/32"]}}', '"2001:db8::/32"'],
    ['interface{wwn:{ends_with:"0A"}}', 'i_ends_with'],
    ['{site_list{devices(pagination:{}){id}}}', 'iterateGraphql'],
    ['query($n:Int){site_list(pagination:{limit:$n}){id}}', 'Give a `limit`'],
    ['vlan{vid:{filter_lookup:{exact:1},comparison_lookup:{gt:1}}}', 'exactly one key'],
    ['subscription {site_list{id}}', 'read-only'],
    ['{site_list{id}} fragment A on SiteType{id}', 'never used'],
    ['{site_list{...A}} fragment A on SiteType{id ...A}', 'within itself'],
    ['{site_list{', 'line 1, column 12'],
    ['{devices{id}}', '`device_list`'],
    ['{site_list(first:5){id}}', 'pagination: {'],
    ['{site_list(slug:"a"){id}}', 'slug: {exact: …}'],
    ['{site(name:"a"){id}}', 'site_list(filters'],
    ['site{name:"A \\"b\\""}', 'name: {exact: "A \\"b\\""}'],
    ['site{slug:["a","b"]}', 'slug: {in_list: ["a", "b"]}'],
    ['site{slug:{exact:["a","b"]}}', 'in_list: ["a", "b"]'],
    ['site{name__ic:"a"}', 'name: {i_contains: …}'],
    ['site{region_id:7}', '{id: 7, match_type: SELF_AND_DESCENDANTS}'],
    ['device{site:"a"}', 'site: {slug: {exact: "a"}}'],
    ['vlan{vid:10}', 'vid: {comparison_lookup: {exact: 10}}'],
    ['vlan{vid:{gt:10}}', 'comparison_lookup: {gt: …}'],
  ])('%s is refused with %s', (query, fix) => {
    expect(refusalOf(() => run(expand(query))).message).toContain(fix);
  });

  test.each([
    [{ f: { tenant_id: null } }, 'null condition'],
    [{ f: { site: { name: { exact: undefined } } } }, 'undefined'],
    [{ f: { tenant_id: Number.NaN } }, 'NaN'],
    [{ f: { created: { gte: new Date('no') } } }, 'valid Date'],
    [{ f: new Map([['tenant_id', 1]]) }, 'This Map'],
    [{ f: { name: { in_list: ['a', undefined] } } }, 'not to be null'],
    [{ f: { name: 'a' } }, 'name: {exact: "a"}'],
    [{ f: { site__slug: 'a' } }, 'site: {slug: …}'],
    [JSON.parse('{"f":{"__proto__":{"tenant_id":1}}}'), '__proto__'],
    [{ f: {}, ff: 1 }, 'Did you mean "f"'],
    [[], 'plain object'],
  ])('the variables %o are refused with %s', (variables, fix) => {
    expect(refusalOf(() => run(FILTER, variables)).message).toContain(fix);
  });
});

test.each([
  ['device{id:[6,7,8]}', 'AND: {id: 6, OR: {id: 7}}', 'id: {in_list: [6, 7, 8]}'],
  ['device{tenant_id:[6,7]}', 'AND: {tenant_id: 6, OR: {tenant_id: 7}}', 'tenant: {id: {in_list: [6, 7]}}'],
  ['device{status:"active"}', 'status: STATUS_ACTIVE', 'status: {exact: STATUS_ACTIVE}'],
])('%s gets the form of each release', (query, inOld, inRecent) => {
  expect(refusalOf(() => old(expand(query))).message).toContain(inOld);
  expect(refusalOf(() => recent(expand(query))).message).toContain(inRecent);
});

test("one release's form is translated for the other", () => {
  expect(refusalOf(() => old(expand('device{id:{exact:1}}'))).message).toContain('`id: 1`');
  expect(refusalOf(() => recent(expand('device{id:1}'))).message).toContain('`id: {exact: 1}`');
  expect(refusalOf(() => old(expand('asn{asn:{filter_lookup:{exact:4200000000}}}'))).message).toContain('REST');
});

test('a key that the schema requires may be empty', () => {
  expect(old(expand('config_context{name:{exact:"a"},description:{},is_active:{}}')).notes).toEqual([]);
});

test('every problem is listed with its place', () => {
  const { issues } = refusalOf(() => old(parse('{device_list(filters:{tenant_id:null,name:{}}){id}}')));
  expect(issues).toMatchObject([
    { key: 'device_list.filters.tenant_id', locations: [{ line: 2, column: 36 }] },
    { key: 'device_list.filters.name' },
  ]);
});

test('a filter whose logic can be misread is spelt out, and a plain one is not', () => {
  expect(old(expand('device{role_id:1,OR:{site_id:2,OR:{site_id:3}}}')).notes[0]).toContain(
    'role_id or site_id or site_id',
  );
  expect(old(expand('device{role_id:1,NOT:{site_id:2,rack_id:3}}')).notes[0]).toContain(
    'role_id and not (site_id and rack_id)',
  );
  expect(old(expand('device{role_id:1,AND:{site_id:2,OR:{site_id:3,OR:{site_id:4}}}}')).notes).toEqual([]);
});

describe('limits', () => {
  const keysOf = (...given) => refusalOf(() => old(...given)).issues.map(({ key }) => key);
  const aliases = (count, prefix = 'a') => Array.from({ length: count }, (_, at) => `${prefix}${at}:id`).join(' ');

  test('depth and fields count fragments as expanded, up to the limit itself', () => {
    const query = '{site_list{...A tenant{sites{...A}}}} fragment A on SiteType{id region{id}}';
    expect(old(query, {}, { maxDepth: 5, maxFields: 9 }).roots).toHaveLength(1);
    expect(keysOf(query, {}, { maxDepth: 4, maxFields: 8 })).toEqual(['maxDepth', 'maxFields']);
  });

  test('a fragment bomb is refused without being expanded', () => {
    const fragments = Array.from(
      { length: 200 },
      (_, at) => `fragment F${at} on SiteType{...F${at + 1} ...F${at + 1}}`,
    );
    expect(keysOf(`{site_list{...F0}} ${fragments.join(' ')} fragment F200 on SiteType{id}`)).toEqual(['maxFields']);
  });

  test('aliases are counted in the text: a fragment once, and other operations too', () => {
    expect(old(`{site_list{...A tenant{sites{...A}}}} fragment A on SiteType{${aliases(10)}}`).roots).toHaveLength(1);
    const two = `query A{site_list{${aliases(6)}}} query B{site_list{...{${aliases(5)}}}}`;
    expect(keysOf(two, {}, {}, 'A')).toEqual(['maxAliases']);
    expect(old(two, {}, { maxAliases: 11 }, 'A').operation.document.definitions).toHaveLength(1);
  });

  test('size is measured in bytes, and rows in variables too', () => {
    expect(keysOf(`{site_list{id}} #${'é'.repeat(20)}`, {}, { maxDocumentBytes: 50 })).toEqual(['maxDocumentBytes']);
    expect(keysOf('query($n:Int){site_list(pagination:{limit:$n}){id}}', { n: 6 }, { maxRows: 5 })).toEqual([
      'maxRows',
    ]);
  });

  test('endless nesting is a refusal, not a crash', () => {
    const cycle = {};
    cycle.AND = cycle;
    expect(keysOf(FILTER, { f: cycle })).toEqual(['document']);
    expect(keysOf(`${'{a'.repeat(30_000)}${'}'.repeat(30_000)}`)).toEqual(['document']);
  });
});
