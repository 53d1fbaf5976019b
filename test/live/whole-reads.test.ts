import { connect, type LiveClient } from 'netbox-ts/live';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { SITES } from '../netbox/seed/known.js';
import { after, answer, cutBody, loginPage, reset, rewritten, silence } from '../network/faults.js';
import { closedAfterTest, failureOf } from '../network/harness.js';
import { pass, startProxy } from '../network/proxy.js';
import { live, raw } from './netbox.js';

const TYPE = 'ipam.role';
const PREFIX = 'whole-read-';
const filters = { slug__isw: PREFIX };
const proxy = await startProxy(live.url);
let netbox: LiveClient;
let ids: number[];
let made = 0;

const idsOf = (rows) => rows.map(({ id }) => id);
const rawIds = async (list, query) => idsOf((await raw(`${list}/?fields=id&limit=1000&${query}`)).body.results);
const stored = (query = 'ordering=id') => rawIds('ipam/roles', `slug__isw=${PREFIX}&${query}`);
const read = async (options) => idsOf(await netbox.getAll(TYPE, { filters, fields: ['id'], pageSize: 7, ...options }));
const absent = (length) => Array.from({ length }, (_, at) => 5_000_000 + at);

async function write(method, rows) {
  const { status, body } = await raw('ipam/roles/', { method, body: JSON.stringify(rows) });
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
}

async function create(count, weightAt = (at) => 100 + (at % 3)) {
  const names = Array.from({ length: count }, () => `${PREFIX}${made++}`);
  return idsOf(
    await write(
      'POST',
      names.map((name, at) => ({ name, slug: name, weight: weightAt(at) })),
    ),
  );
}

async function remove(doomed) {
  if (doomed.length > 0)
    await write(
      'DELETE',
      doomed.map((id) => ({ id })),
    );
}

beforeAll(async () => {
  netbox = await connect({ url: proxy.url, token: live.token });
  await remove(await stored());
  await create(60);
  await read();
});

beforeEach(async () => {
  ids = await stored();
  await expect.poll(() => proxy.open, { timeout: 60_000 }).toBe(0);
  Object.assign(proxy, { requests: [], mostOpen: 0, choose: () => undefined });
});

afterAll(async () => {
  await remove(await stored());
  await proxy.close();
});

describe('in id order', () => {
  test.each([1, 7, 59, 60, 1000])('pages of %i give every row once', async (pageSize) => {
    expect(await read({ pageSize })).toEqual(ids);
    expect(proxy.requests.length).toBeLessThanOrEqual(pageSize >= 60 ? 1 : Math.ceil(60 / pageSize) + 1);
    expect(proxy.mostOpen).toBeLessThanOrEqual(4);
  });

  test('descending', async () => {
    expect(await read({ ordering: '-id' })).toEqual(ids.toReversed());
  });

  test.each(['id', '-id'])("a caller's own bounds hold, by %s", async (ordering) => {
    const inOrder = (some) => (ordering === 'id' ? some : some.toReversed());
    const within = (bounds) => read({ ordering, filters: { ...filters, ...bounds } });
    expect(await within({ id__gt: ids[4], id__lte: ids[44] })).toEqual(inOrder(ids.slice(5, 45)));
    expect(await within({ id__gte: ids[4], id__lt: ids[44] })).toEqual(inOrder(ids.slice(4, 44)));
  });

  test('a filter that matches here and there costs few requests', async () => {
    const scattered = [...ids.slice(0, 4), ...ids.slice(30, 33), ...ids.slice(57)];
    expect(await read({ filters: { id: scattered }, pageSize: 3 })).toEqual(scattered);
    expect(proxy.requests.length).toBeLessThanOrEqual(6);
  });

  test('progress ends at the total', async () => {
    const reports = [];
    await read({ pageSize: 25, onProgress: (progress) => reports.push(progress) });
    expect(reports).toEqual([25, 50, 60].map((rows) => ({ rows, total: 60 })));
  });

  test.each([
    ['dcim.device', 'dcim/devices'],
    ['dcim.interface', 'dcim/interfaces'],
    ['ipam.ipaddress', 'ipam/ip-addresses'],
    ['dcim.macaddress', 'dcim/mac-addresses'],
    ['ipam.asnrange', 'ipam/asn-ranges'],
    ['dcim.region', 'dcim/regions'],
  ])('whole rows of %s match a single page', async (type, list) => {
    const expected = await rawIds(list, 'ordering=id');
    const pageSize = Math.ceil(expected.length / 4);
    expect(expected.length).toBeGreaterThan(pageSize);
    expect(idsOf(await netbox.getAll(type, { pageSize }))).toEqual(expected);
  });

  test('a restricted token reads what it may see', async () => {
    const rows = await netbox.withToken(live.restrictedToken).getAll('dcim.device', { fields: ['id'], pageSize: 2 });
    expect(idsOf(rows)).toEqual(await rawIds('dcim/devices', `site=${SITES.alpha.slug}&ordering=id`));
  });

  test.each([undefined, 'name'])('rows that a join repeats come once, with ordering %s', async (ordering) => {
    const { results } = (await raw('dcim/interfaces/?mode=tagged&fields=untagged_vlan,tagged_vlans')).body;
    const vlan = results.find((row) => row.untagged_vlan && row.tagged_vlans.length > 1).untagged_vlan.id;
    const sent = await rawIds('dcim/interfaces', `vlan_id=${vlan}&ordering=${ordering ?? 'id'},id`);
    for (const pageSize of [1, 2, 50]) {
      const rows = await netbox.getAll('dcim.interface', { filters: { vlan_id: vlan }, ordering, pageSize });
      expect(idsOf(rows)).toEqual([...new Set(sent)]);
    }
  });
});

test.each([
  ['extras.notificationgroup', 'extras/notification-groups'],
  ['extras.subscription', 'extras/subscriptions'],
])('%s, which has no id bounds, is read by offsets', async (type, list) => {
  const expected = await rawIds(list, 'ordering=id');
  expect(expected.length).toBeGreaterThan(2);
  expect(idsOf(await netbox.getAll(type, { pageSize: 2 }))).toEqual(expected);
});

test('every type keeps to the windows or the offsets, over several pages', async () => {
  const paged = [];
  for (const type of netbox.objectTypes()) {
    const total = await netbox.count(type);
    // The change history grows while the tests run.
    if (total < 2 || type === 'core.objectchange') continue;
    const got = idsOf(await netbox.getAll(type, { fields: ['id'], pageSize: Math.ceil(total / 2) }));
    expect(got, type).toEqual([...new Set(got)].sort((a, b) => a - b));
    expect(got, type).toHaveLength(total);
    paged.push(type);
  }
  expect(paged.length).toBeGreaterThan(100);
});

describe('a long list', () => {
  test('of ids is split, and keeps the order', async () => {
    const id = [...absent(1500), ...ids.toReversed()];
    expect((await raw(`ipam/roles/?${id.map((one) => `id=${one}`).join('&')}`)).status).toBe(400);
    expect(await read({ filters: { id } })).toEqual(ids);
    expect(await read({ filters: { id }, ordering: '-id' })).toEqual(ids.toReversed());
  });

  test('whose parts match the same rows gives each once', async () => {
    const reports = [];
    const slug__ic = [`${PREFIX}1`, ...absent(500).map((number) => `ü ${number}`), PREFIX];
    const got = await read({ filters: { slug__ic }, pageSize: 25, onProgress: (progress) => reports.push(progress) });
    expect(got.toSorted((a, b) => a - b)).toEqual(ids);
    expect(reports.at(-1)).toEqual({ rows: 60, total: 60 });
  });

  test('can be negated, or sorted', async () => {
    expect(await read({ filters: { ...filters, id__n: [...absent(600), ids[0]] } })).toEqual(ids.slice(1));
    expect(await read({ filters: { id: [...absent(600), ...ids] }, ordering: '-name' })).toEqual(
      await stored('ordering=-name'),
    );
  });

  test('of tags is refused before any request', async () => {
    const options = { filters: { tag: absent(600).map((number) => `tag-${number}`) } };
    expect((await failureOf(read(options), live.token)).code).toBe('refused');
    expect(proxy.requests).toEqual([]);
  });
});

describe('iterate', () => {
  test('reads only a few pages ahead, and stops when the loop is left', async () => {
    let taken = 0;
    for await (const _ of netbox.iterate(TYPE, { filters, pageSize: 2 })) {
      if (++taken < 3) continue;
      await expect.poll(() => proxy.open, { timeout: 60_000 }).toBe(0);
      break;
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(proxy.requests.length).toBeLessThanOrEqual(2 + 8);
  });

  test('leaving the loop ends the requests that are under way', async () => {
    proxy.choose = ({ url }) => (Number(url.searchParams.get('id__gt')) > ids[1] ? silence : undefined);
    for await (const row of netbox.iterate(TYPE, { filters, pageSize: 2 })) {
      if (row.id !== ids[2]) continue;
      await expect.poll(() => proxy.open, { timeout: 60_000 }).toBe(4);
      break;
    }
    await expect.poll(() => proxy.open, { timeout: 30_000 }).toBe(0);
  });

  test("an abort between pages throws the caller's reason", async () => {
    const controller = new AbortController();
    const onProgress = () => controller.abort('enough');
    await expect(read({ signal: controller.signal, onProgress })).rejects.toBe('enough');
  });
});

describe.each([undefined, 'weight'])('faults in mid-read, with ordering %s', (ordering) => {
  test('that pass leave the answer whole', async () => {
    const faults = { 2: reset, 4: cutBody, 9: answer(429, { 'retry-after': '0' }), 11: answer(502) };
    proxy.choose = () => faults[proxy.requests.length];
    expect(await read({ ordering, pageSize: 4 })).toEqual(await stored(`ordering=${ordering ?? 'id'},id`));
  });

  test('that last give no partial result', async () => {
    proxy.inject(pass, pass, loginPage);
    expect((await failureOf(read({ ordering }), live.token)).code).toBe('invalid_response');
  });

  test('a next link to another host is not followed', async () => {
    const elsewhere = closedAfterTest(await startProxy(live.url));
    proxy.choose = () => rewritten((page) => ({ ...page, next: page.next && `${elsewhere.url}/api/ipam/roles/` }));
    expect(await read({ ordering })).toHaveLength(60);
    expect(elsewhere.requests).toEqual([]);
  });

  test('a cache that ignores the query ends in an error', async () => {
    const first = await raw(`ipam/roles/?slug__isw=${PREFIX}&ordering=${ordering ?? 'id'},id&limit=7`);
    proxy.choose = () => answer(200, {}, JSON.stringify(first.body));
    const { code } = await failureOf(read({ ordering }), live.token);
    expect(code).toBe(ordering ? 'inconsistent_read' : 'invalid_response');
  });
});

describe("a caller's sort", () => {
  test.each(['weight', '-weight', '-name'])('by %s is kept across pages, ties included', async (ordering) => {
    for (const pageSize of [7, 30])
      expect(await read({ ordering, pageSize })).toEqual(await stored(`ordering=${ordering},id`));
  });

  test('that fits one page costs one request', async () => {
    await read({ ordering: 'weight', pageSize: 60 });
    expect(proxy.requests).toHaveLength(1);
  });
});

describe('while the table changes', () => {
  /** Makes the change before each request after the first. */
  function changing(change) {
    const writes = [];
    onTestFinished(() => Promise.all(writes));
    proxy.inject(pass);
    proxy.choose = () =>
      after(() => {
        writes.push(Promise.resolve(writes.at(-1)).then(() => change(writes.length)));
        return writes.at(-1);
      });
  }

  test('a sorted read is not disturbed by inserts ahead of it', async () => {
    const expected = await stored('ordering=weight,id');
    changing(() => create(1, () => 1));
    const got = await read({ ordering: 'weight', pageSize: 20 });
    expect(got.filter((id) => ids.includes(id))).toEqual(expected);
    expect(new Set(got).size).toBe(got.length);
  });

  test('a sorted read loses no row when earlier ones are deleted', async () => {
    const sorted = await stored('ordering=weight,id');
    const got = [];
    for await (const { id } of netbox.iterate(TYPE, { filters, ordering: 'weight', pageSize: 20 })) {
      if (got.push(id) === 1) await remove(sorted.slice(0, 3));
    }
    expect(got).toEqual(sorted);
  });

  test('a sorted read fails when a row moves to the front', async () => {
    const sorted = await stored('ordering=weight,id');
    const rows = netbox.iterate(TYPE, { filters, ordering: 'weight', pageSize: 20 });
    await rows.next();
    await write('PATCH', [{ id: sorted.at(-1), weight: 0 }]);
    const rest = async () => {
      for await (const _ of rows);
    };
    const error = await failureOf(rest(), live.token);
    expect(error).toMatchObject({ code: 'inconsistent_read', message: expect.stringContaining('leave out ordering') });
  });

  test.each(['id', '-id'])('a read by %s loses no lasting row', async (ordering) => {
    const inOrder = ordering === 'id' ? ids : ids.toReversed();
    const doomed = [0, 40, 6, 1, 30, 13].map((at) => inOrder[at]);
    const waiting = [...doomed];
    changing(() => Promise.all([remove(waiting.splice(0, 1)), create(1)]));
    const got = await read({ ordering });
    expect(waiting).toEqual([]);
    const lasts = (id) => ids.includes(id) && !doomed.includes(id);
    expect(got.filter(lasts)).toEqual(inOrder.filter(lasts));
    expect(new Set(got).size).toBe(got.length);
  });
});
