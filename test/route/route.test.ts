import type { ClientOptions, Progress, RouteReport } from 'netbox-ts';
import { defineNetBox } from 'netbox-ts/core';
import { createClient as createFor43 } from 'netbox-ts/v4.3';
import { createClient as createFor46 } from 'netbox-ts/v4.6';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { catalog } from '../../generated/v4.6/catalog.js';
import { FakeNetBox, portOf, restRow } from './fake-netbox.js';

const TYPE = 'dcim.interface';
const fields = ['id', 'url', 'name', 'device', 'type', 'vrf', 'created'] as const;
const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);
/** Compares as text, which is fast, and holds the order of keys too. */
const expectSame = (rows: unknown[], expected: unknown[]): void =>
  expect(JSON.stringify(rows) === JSON.stringify(expected), `${rows.length} rows, as ${expected.length}`).toBe(true);

function setUp(hasCursor: boolean, ids = upTo(6000), options: ClientOptions = {}) {
  const server = new FakeNetBox(hasCursor, ids);
  const reports: RouteReport[] = [];
  const create = (hasCursor ? createFor46 : createFor43) as typeof createFor43;
  const { url, fetch } = server;
  const base = { url, fetch, token: 'made-up', schema: 'bundled', timeout: 60_000 } as const;
  const netbox = create({ ...base, onRoute: (report) => reports.push(report), ...options });
  const routes = (): string[] => reports.map(({ route }) => route);
  const expectWhole = async (): Promise<void> =>
    expectSame(await netbox.getAll(TYPE, { fields }), server.ports.map(restRow));
  return { server, netbox, reports, routes, expectWhole, byRest: create({ ...base, route: 'rest' }) };
}

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['with a cursor', true],
  ['without a cursor', false],
])('on a release %s', (_name, hasCursor) => {
  test.each([
    ['dense', upTo(12_000)],
    ['sparse', upTo(6000).map((id) => id * 37)],
    ['clustered', upTo(19_000).map((id) => (id < 300 ? id * 5000 : id + 1e7 * Math.ceil(id / 15_000)))],
  ])("a large read of %s ids gives REST's rows in REST's order", async (_ids, ids) => {
    const { routes, expectWhole } = setUp(hasCursor, ids);
    await expectWhole();
    expect(routes()).toEqual(['graphql']);
  });

  test('a low cap on lists cuts nothing', async () => {
    const { server, routes, expectWhole } = setUp(hasCursor, upTo(2500));
    server.cap = 70;
    await expectWhole();
    expect(routes()).toEqual(['graphql']);
  });

  test('a long list of ids gives what it does by REST, and a missing one is rejected as by REST', async () => {
    const { netbox, byRest, routes } = setUp(hasCursor, upTo(2400));
    const read = { fields, filters: { device_id: upTo(380).reverse() } };
    expectSame(await netbox.getAll(TYPE, read), await byRest.getAll(TYPE, read));
    expect(routes()).toEqual(['graphql']);
    const wrong = { fields, filters: { device_id: [...upTo(380), 9999] } };
    await expect(netbox.getAll(TYPE, wrong)).rejects.toMatchObject({ code: 'bad_request' });
  });

  test('rows share no objects, and changing one changes no later row', async () => {
    const { netbox, server } = setUp(hasCursor);
    const rows: string[] = [];
    for await (const row of netbox.iterate(TYPE, { fields })) {
      rows.push(JSON.stringify(row));
      Object.assign(row.device, { display: 'mine' });
      Object.assign(row.type, { label: 'mine' });
    }
    expectSame(
      rows,
      server.ports.map((port) => JSON.stringify(restRow(port))),
    );
  });

  test('no row is lost or repeated while others are added and deleted', async () => {
    const { server, netbox, routes } = setUp(hasCursor, upTo(12_000));
    const deleted = new Set<number>();
    server.intercept = () => {
      const turn = server.requests.length;
      if (turn > 30) return;
      deleted.add((turn * 4001) % 12_000);
      server.ports = [...server.ports.filter(({ id }) => !deleted.has(id)), portOf(12_000 + turn)];
    };
    const ids = (await netbox.getAll(TYPE, { fields: ['id', 'name'] })).map(({ id }) => id);
    expect(ids.every((id, at) => id > (ids[at - 1] ?? 0))).toBe(true);
    const stayed = (id: number): boolean => id <= 12_000 && !deleted.has(id);
    expectSame(ids.filter(stayed), upTo(12_000).filter(stayed));
    expect(routes()).toEqual(['graphql']);
  });

  test.each<[string, (server: FakeNetBox) => unknown, RegExp]>([
    ['is turned off', (server) => failGraphql(server, () => new Response('', { status: 404 })), /turned off/],
    ['fails', (server) => failGraphql(server, () => Response.json({ errors: [{ message: 'No.' }] })), /No\./],
    ['shows no rows', (server) => failGraphql(server, () => Response.json({ data: {} })), /lacks/],
    ['spells a field otherwise', (server) => (server.distort = (row) => ({ ...row, name: '?' })), /differ/],
    ['hides a nested object', (server) => (server.hidesVrfs = true), /hides vrf/],
    ['names devices that REST will not list', (server) => (server.hidesDevices = true), /403/],
  ])('REST answers where GraphQL %s', async (_what, arrange, reason) => {
    const { server, reports, expectWhole } = setUp(hasCursor);
    arrange(server);
    await expectWhole();
    expect(reports.at(-1)).toEqual({ objectType: TYPE, route: 'rest', reason: expect.stringMatching(reason) });
  });

  test("times have the server's offset, on either side of a change", async () => {
    const { server, routes, expectWhole } = setUp(hasCursor);
    for (const [at, port] of server.ports.entries())
      port.created = `${new Date(Date.UTC(2024, 5, 20 + (at % 50), 3, at % 60)).toISOString().slice(0, 19)}${at % 2 ? '.000120' : ''}`;
    await expectWhole();
    expect(routes()).toEqual(['graphql']);
  });

  test.each([
    ['ignores it', (port) => port],
    ['reads it more narrowly', (port) => port.id < 25_000 && port.name.startsWith('eth1')],
  ])('REST answers a filter where GraphQL %s after the first rows', async (_what, matches) => {
    const { server, netbox, byRest, reports } = setUp(hasCursor, upTo(30_000));
    const read = { fields, filters: { name__isw: 'ETH1' } };
    const expected = await byRest.getAll(TYPE, read);
    expectSame(await netbox.getAll(TYPE, read), expected);
    expect(reports.splice(0).map(({ route }) => route)).toEqual(['graphql']);
    server.startsWith = (port) => (port.id < 15_000 ? port.name.startsWith('eth1') : matches(port));
    expectSame(await netbox.getAll(TYPE, read), expected);
    expect(reports).toMatchObject([{ route: 'rest', reason: 'GraphQL listed other rows than REST counted.' }]);
  });

  test('tags and custom fields are as REST gives them, also in rows that are added meanwhile', async () => {
    const { server, netbox, byRest, routes } = setUp(hasCursor, upTo(6000));
    server.cap = 700;
    server.intercept = ({ text }) => {
      if (text.includes('-id')) setTimeout(() => server.ports.push({ ...portOf(7000), tags: ['new'] }));
    };
    const read = { fields: ['id', 'tags', 'custom_fields'] };
    const rows = await netbox.getAll(TYPE, read);
    expectSame(rows, (await byRest.getAll(TYPE, read)).slice(0, Math.max(rows.length, 6000)));
    expect(routes()).toEqual(['graphql']);
    expect(new Set(rows.map(({ tags }) => tags)).size).toBe(rows.length);
  });

  test('a list of related objects comes from REST, for the rows that have one', async () => {
    const { server, netbox, byRest, routes } = setUp(hasCursor);
    const read = { fields: ['id', 'tagged_vlans'] };
    const rows = await netbox.getAll(TYPE, read);
    expect(server.requests.length - server.graphqlRequests).toBeLessThanOrEqual(4);
    expectSame(rows, await byRest.getAll(TYPE, read));
    expect([routes(), rows.filter((row) => row.tagged_vlans.length > 0).length]).toEqual([['graphql'], 13]);
  });

  test.each([
    ['natural', undefined, 'graphql'],
    ['by code points', (a, b) => (a < b ? -1 : Number(a > b)), 'graphql'],
    ['one that we do not know', (a, b) => a.length - b.length || b.localeCompare(a), 'rest'],
  ])("a sort by name has the server's order where that is %s", async (_name, collation, route) => {
    const { server, netbox, byRest, routes } = setUp(hasCursor);
    server.collation = collation ?? server.collation;
    for (const port of server.ports) port.name = `${port.id % 2 ? 'eth' : 'Gi'}${(port.id * 7) % 1200}`;
    const read = { fields: ['id', 'type'], ordering: 'name' };
    const totals = new Set();
    const rows = await netbox.getAll(TYPE, { ...read, onProgress: ({ total }) => totals.add(total) });
    expectSame(rows, await byRest.getAll(TYPE, read));
    expect([routes().at(-1), [...totals]]).toEqual([route, [6000]]);
  });

  test('a join on most devices is one list, without the rows of the other devices', async () => {
    const { server, netbox, byRest, routes } = setUp(hasCursor);
    for (const port of server.ports) port.device = (port.id % 1500) + 1;
    const read = { filters: { device: { q: 'most' } }, fields: ['id', 'device'] };
    const rows = await netbox.getAll(TYPE, read);
    expect(server.requests.filter(({ isGraphql, text }) => isGraphql && text.includes('"device":'))).toEqual([]);
    expectSame(rows, await byRest.getAll(TYPE, read));
    expect([routes().at(-1), rows.length]).toEqual(['graphql', 5400]);
  });

  test("a field that the server's own schema lacks keeps the read on REST, and the schema is asked for once", async () => {
    const { server, reports, expectWhole } = setUp(hasCursor);
    server.changeOutline = (json) => json.replaceAll('"vrf"', '"table"');
    await expectWhole();
    await expectWhole();
    expect([server.graphqlRequests, server.outlineRequests]).toEqual([0, 2]);
    expect(reports[0]).toMatchObject({ route: 'rest', reason: expect.stringContaining('the field vrf') });
  });

  test('a small type that is included is read beside the rows', async () => {
    const { server, netbox } = setUp(hasCursor);
    for (const port of server.ports) port.device = (port.id % 150) + 1;
    const rows = await netbox.getAll(TYPE, { fields: ['id'], include: { device: { fields: ['display'] } } });
    expect(rows.every(({ id, device }) => device.display === `No. ${(id % 150) + 1}`)).toBe(true);
    expect(server.requests.flatMap(({ text }, at) => (text.includes('devices') ? at : []))).toEqual([1]);
  });

  test('a passing failure is tried again', async () => {
    const { server, routes, expectWhole } = setUp(hasCursor);
    failGraphql(server, () => server.graphqlRequests === 1 && new Response('', { status: 503 }));
    await expectWhole();
    expect(routes()).toEqual(['graphql']);
  });

  test('progress has the total from the first page on, and ends there', async () => {
    const seen: Progress[] = [];
    await setUp(hasCursor).netbox.getAll(TYPE, { fields, onProgress: (progress) => seen.push(progress) });
    expect(seen.length).toBeGreaterThanOrEqual(6);
    expect(seen.every(({ rows, total }, at) => total === 6000 && rows > (seen[at - 1]?.rows ?? 0))).toBe(true);
    expect(seen.at(-1)).toEqual({ rows: 6000, total: 6000 });
  });

  test("cancelling ends the requests under way, throws the signal's reason and does not turn to REST", async () => {
    const { server, netbox, routes } = setUp(hasCursor);
    const controller = new AbortController();
    const signals: unknown[] = [];
    server.intercept = ({ isGraphql }, { signal }) => {
      if (!isGraphql) return;
      signals.push(signal);
      controller.abort(new Error('Enough.'));
      return new Promise<Response>(() => {});
    };
    await expect(netbox.getAll(TYPE, { fields, signal: controller.signal })).rejects.toThrow('Enough.');
    for (const signal of signals) expect(signal).toHaveProperty('aborted', true);
    expect([routes(), server.requests.filter(({ text }) => text.includes('interfaces/')).length]).toEqual([[], 1]);
  });

  test('a caller who stops within the first page has made one request', async () => {
    const { server, netbox } = setUp(hasCursor);
    for await (const _ of netbox.iterate(TYPE, { fields })) break;
    expect(server.requests).toHaveLength(1);
  });

  test('a client that redacts takes the route too', async () => {
    const { server, netbox, routes } = setUp(hasCursor, upTo(2000), { redactSecrets: true });
    expectSame(await netbox.getAll(TYPE, { fields }), server.ports.map(restRow));
    expect(routes()).toEqual(['graphql']);
  });
});

function failGraphql(server: FakeNetBox, answer: () => Response | false): void {
  server.intercept = ({ isGraphql }) => (isGraphql && answer()) || undefined;
}

test('REST takes over in the middle of a read, with no row lost or repeated and the same total', async () => {
  const { server, netbox, routes } = setUp(true, upTo(30_000), { concurrency: 1 });
  failGraphql(server, () => server.graphqlRequests > 2 && new Response('', { status: 404 }));
  const totals = new Set<number>();
  const rows = await netbox.getAll(TYPE, { fields: ['id'], onProgress: ({ total }) => totals.add(total) });
  expectSame(
    rows.map(({ id }) => id),
    upTo(30_000),
  );
  expect([routes(), [...totals]]).toEqual([['graphql', 'rest'], [30_000]]);
});

test('a cap that is lowered during a read cuts nothing', async () => {
  const { server, routes, expectWhole } = setUp(true, upTo(9000));
  server.intercept = () => {
    if (server.graphqlRequests > 1) server.cap = 300;
  };
  await expectWhole();
  expect(routes()).toEqual(['graphql']);
});

test('iterate reads only so far ahead of its caller', async () => {
  const { server, netbox } = setUp(true, upTo(100_000), { concurrency: 1 });
  let sent = 0;
  server.distort = (row) => ++sent && row;
  let taken = 0;
  let mostAhead = 0;
  for await (const _ of netbox.iterate(TYPE, { fields: ['id'] })) mostAhead = Math.max(mostAhead, sent - ++taken);
  expect(taken).toBe(100_000);
  expect(mostAhead).toBeGreaterThan(0);
  expect(mostAhead).toBeLessThanOrEqual(16_000);
});

test('without a cursor, iterate leaves a list that it would have to hold to REST, and getAll does not', async () => {
  const { netbox, routes } = setUp(false, upTo(21_000));
  let taken = 0;
  for await (const _ of netbox.iterate(TYPE, { fields: ['id'] })) taken++;
  expect([taken, (await netbox.getAll(TYPE, { fields: ['id'] })).length]).toEqual([21_000, 21_000]);
  expect(routes()).toEqual(['rest', 'graphql']);
});

test('types that are trusted for the wrong release do not lead to a cut list', async () => {
  const { url, fetch, ports } = new FakeNetBox(true, upTo(6000));
  const netbox = createFor43({ url, fetch, token: 'made-up', schema: 'bundled' });
  expectSame(await netbox.getAll(TYPE, { fields }), ports.map(restRow));
});

test("nor do they lead to rows without tags, where only a tag's list is cut", async () => {
  const server = new FakeNetBox(true, upTo(24_000));
  server.cap = 5000;
  // The first rows have no tags, so comparing them shows nothing.
  for (const port of server.ports) port.tags = port.id > 12_000 ? ['z'] : [];
  const options = { url: server.url, fetch: server.fetch, token: 'made-up', schema: 'bundled' } as const;
  const read = { fields: ['id', 'tags'], filters: { name__isw: 'eth9' } };
  const expected = await createFor43({ ...options, route: 'rest' }).getAll(TYPE, read);
  expectSame(await createFor43(options).getAll(TYPE, read), expected);
});

test.each([0, 80, 100, 300])('a read of %i rows sends nothing by GraphQL', async (count) => {
  const { server, routes, expectWhole } = setUp(true, upTo(count));
  await expectWhole();
  expect([routes(), server.graphqlRequests, server.requests.length]).toEqual([['rest'], 0, count > 100 ? 2 : 1]);
});

test.each<[ClientOptions, string | undefined, RegExp]>([
  [{ route: 'rest' }, undefined, /route asks/],
  [{}, 'rest', /NETBOX_ROUTE asks/],
  [{ branch: 'td5smq0f' }, undefined, /branch/],
])('%j with NETBOX_ROUTE=%s keeps a large read on REST', async (options, variable, reason) => {
  vi.stubEnv('NETBOX_ROUTE', variable);
  const { server, reports, expectWhole } = setUp(true, upTo(3000), options);
  await expectWhole();
  expect(server.graphqlRequests).toBe(0);
  expect(reports).toEqual([{ objectType: TYPE, route: 'rest', reason: expect.stringMatching(reason) }]);
});

test('a release that we have never seen takes the route', async () => {
  const { url, fetch, ports } = new FakeNetBox(true, upTo(3000));
  const reports: RouteReport[] = [];
  const createClient = defineNetBox({ catalog: { ...catalog, netboxVersion: '4.9.12' } }).createClient;
  const netbox = createClient({ url, fetch, token: 'made-up', schema: 'bundled', onRoute: (one) => reports.push(one) });
  expectSame(await netbox.getAll(TYPE, { fields }), ports.map(restRow));
  expect(reports).toMatchObject([{ route: 'graphql' }]);
});

test('REST chooses the ids for a filter that GraphQL lacks, where that is cheaper', async () => {
  const server = new FakeNetBox(true, upTo(6000));
  server.cap = 700;
  const options = { url: server.url, fetch: server.fetch, token: 'made-up', schema: 'bundled' } as const;
  const read = { fields: ['id', 'device', 'vrf'], filters: { q: 'some' } };
  const routes: string[] = [];
  const expected = await createFor46({ ...options, onRoute: ({ route }) => routes.push(route) }).getAll(TYPE, read);
  const later = defineNetBox({ catalog: { ...catalog, netboxVersion: '4.7.0' } });
  expectSame(
    await later.createClient({ ...options, onRoute: ({ route }) => routes.push(route) }).getAll(TYPE, read),
    expected,
  );
  expect([routes, expected.length]).toEqual([['rest', 'graphql'], 4000]);
});

test('a route that does not exist is refused', () => {
  expect(() => setUp(true, [], { route: 'graphql' as never })).toThrow(/route: It names no route/);
  vi.stubEnv('NETBOX_ROUTE', 'fast');
  expect(() => setUp(true, [])).toThrow(/NETBOX_ROUTE: It names no route/);
});

test('without a cursor, many devices are filled in from one GraphQL list', async () => {
  const { server, routes, expectWhole } = setUp(false, upTo(3000));
  for (const port of server.ports) port.device = port.id;
  await expectWhole();
  expect([routes(), server.requests.filter(({ text }) => text.includes('devices/?id=')).length]).toEqual([
    ['graphql'],
    0,
  ]);
});
