import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { atLeast } from '../netbox.js';
import { collect, failureOf, ids, netbox, restIds, write } from './helpers.js';

test.each([
  ['interface_list', 'dcim/interfaces/', 25],
  ['mac_address_list', 'dcim/mac-addresses/', 3],
  ['site_list', 'dcim/sites/', 1],
  ['device_list(filters:{interfaces:{name:{regex:"."}}})', 'dcim/devices/?interfaces=true', 2],
])('%s is read to its end, each row once', async (root, rest, pageSize) => {
  expect(ids(await collect(netbox.iterateGraphql(`{${root}{id}}`, {}, { pageSize })))).toEqual(await restIds(rest));
});

test.each(['{tenant_list{name}}', '{tenant_list{id:name}}', '{notification_group_list{__typename}}'])(
  '%s gives the fields that were asked for',
  async (query) => {
    const texts = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    const [whole] = Object.values((await netbox.graphql(query)).data);
    expect(whole.length).toBeGreaterThan(2);
    expect(texts(await collect(netbox.iterateGraphql(query, {}, { pageSize: 2 })))).toEqual(texts(whole));
  },
);

test('an abort ends the loop, and a note is given once', async () => {
  const [controller, notes] = [new AbortController(), []];
  const options = { pageSize: 1, signal: controller.signal, onWarning: (note) => notes.push(note) };
  const rows = netbox.iterateGraphql('{interface_list{link_peers{... on InterfaceType{id}}}}', {}, options);
  for (let count = 0; count < 12; count++) await rows.next();
  controller.abort(new Error('enough'));
  await expect(rows.next()).rejects.toThrow('enough');
  expect(notes.length).toBeGreaterThan(0);
  expect(new Set(notes).size).toBe(notes.length);
});

describe("a list longer than NetBox's default page size", () => {
  const COUNT = 1003;
  let [policy, rules, filter] = [];

  beforeAll(async () => {
    policy = await write('POST', 'ipam/vlan-translation-policies/', { name: `paging-${randomUUID()}` });
    const rows = Array.from({ length: COUNT }, (_, at) => ({
      policy: policy.id,
      local_vid: at + 1,
      remote_vid: at + 1,
    }));
    rules = await write('POST', 'ipam/vlan-translation-rules/', rows);
    filter = `filters:{policy_id:${policy.id}}`;
  });
  afterAll(() => policy && write('DELETE', `ipam/vlan-translation-policies/${policy.id}/`));

  test('is whole, or named in truncated at any depth', async () => {
    const { data, truncated } = await netbox.graphql(`{all:vlan_translation_rule_list(${filter}){id}
      asked:vlan_translation_rule_list(${filter},pagination:{limit:1000}){id}
      more:vlan_translation_rule_list(${filter},pagination:{limit:1001}){id}
      vlan_translation_policy(id:${policy.id}){rules{id}}}`);
    const isCapped = atLeast('4.5.5');
    expect([data.all.length, data.vlan_translation_policy.rules.length]).toEqual(
      Array(2).fill(isCapped ? 1000 : COUNT),
    );
    expect(truncated).toEqual(isCapped ? ['all', 'more', 'vlan_translation_policy.rules'] : []);
  });

  test.each([undefined, 5000])('is iterated whole with pageSize %s', async (pageSize) => {
    const rows = netbox.iterateGraphql(`{vlan_translation_rule_list(${filter}){id}}`, {}, { pageSize });
    expect(ids(await collect(rows))).toEqual(ids(rules));
  });

  test('is never yielded cut inside a row', async () => {
    const read = collect(
      netbox.iterateGraphql(`{vlan_translation_policy_list(filters:{name:{exact:"${policy.name}"}}){rules{id}}}`),
    );
    if (atLeast('4.5.5')) expect((await failureOf(read)).message).toContain('page size of 1000');
    else expect((await read)[0].rules).toHaveLength(COUNT);
  });

  test('loses no row when earlier ones are deleted during the read', async () => {
    const got = [];
    for await (const row of netbox.iterateGraphql(
      `{vlan_translation_rule_list(${filter}){id}}`,
      {},
      { pageSize: 100 },
    )) {
      if (got.push(row) === 2)
        await write(
          'DELETE',
          'ipam/vlan-translation-rules/',
          ids(got).map((id) => ({ id })),
        );
    }
    expect(ids(got)).toEqual(ids(rules));
  });
});
