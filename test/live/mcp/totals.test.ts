import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { DEVICES, IPAM, SITES } from '../../netbox/seed/known.js';
import { live, raw } from '../netbox.js';
import { CLIENTS, connectTo } from './clients.js';
import { serve, startRelay } from './serve.js';

// The seed has more interfaces than this, and fewer of any other type that these tests read.
const ROW_LIMIT = 100;

const relay = await startRelay();
const server = await serve({ url: relay.url, maxRowsPerCall: ROW_LIMIT, timeoutSeconds: 600 });
const OVER_HTTP = CLIENTS.filter(({ transport }) => transport !== 'stdio');
const mcp = await connectTo(OVER_HTTP[0], { url: server.url, token: live.token });
afterAll(() => mcp.close().then(server.close).then(relay.close));

const BY_SITE = { object_type: 'dcim.device', by: ['site.name'] };

it('netbox_group_by counts every row, and says that groups are left out', async () => {
  const countOf = async (query) => (await raw(`dcim/devices/?${query}`)).body.count;
  expect(await mcp.call('netbox_group_by', { ...BY_SITE, limit: 1 })).toEqual({
    count: await countOf(''),
    group_count: 3,
    next: expect.stringMatching(/^2 more groups/),
    groups: [{ 'site.name': SITES.alpha.name, count: await countOf(`site=${SITES.alpha.slug}`) }],
  });
  const { groups } = await mcp.call('netbox_group_by', { ...BY_SITE, ordering: 'count', limit: 1 });
  expect(groups).toEqual([{ 'site.name': SITES.charlie.name, count: 1 }]);
  expect(await mcp.refusal('netbox_group_by', { ...BY_SITE, ordering: 'name' })).toContain('The nearest: site.name.');
});

it('netbox_group_by names a related object beside its id, as the rows show it to any token', async () => {
  const restricted = await connectTo(OVER_HTTP[0], { url: server.url, token: live.restrictedToken });
  onTestFinished(restricted.close);
  const first = async (by) => (await restricted.call('netbox_group_by', { ...BY_SITE, by })).groups[0];
  const number = expect.any(Number);
  expect(await first(['site'])).toEqual({ site: number, 'site.display': SITES.alpha.name, count: number });
  expect(await first(['role'])).toEqual({ role: number, 'role.display': 'Passive', count: number });
});

it('netbox_utilization gives the fullest first, or the roomiest, with further fields', async () => {
  const given = { object_type: 'ipam.prefix', fields: ['vrf.name'], limit: 1 };
  expect((await mcp.call('netbox_utilization', given)).results).toMatchObject([{ percent: 100, free: 0 }]);
  expect((await mcp.call('netbox_utilization', { ...given, ordering: '-free' })).results).toMatchObject([
    { display: IPAM.ipv6Prefix, 'vrf.name': null, free: expect.stringMatching(/^\d{20}$/) },
  ]);
});

it('netbox_group_by takes every figure under a short name of the type, pages, and tells of a tie', async () => {
  const [server] = (await raw(`dcim/devices/?name=${DEVICES.server}`)).body.results;
  const figures = {
    avg: ['interface_count'],
    count_distinct: ['role'],
    list: ['name'],
    counts: { racked: { rack: {} } },
  };
  const page = { ordering: '-count_distinct.role,-count', offset: 2 };
  expect(await mcp.call('netbox_group_by', { ...BY_SITE, object_type: 'device', ...figures, ...page })).toMatchObject({
    next: null,
    groups: [
      {
        'avg.interface_count': server.interface_count,
        'countDistinct.role': 1,
        'list.name': [server.name],
        'counts.racked': 0,
      },
    ],
  });
  const { tied, group_count } = await mcp.call('netbox_group_by', { object_type: 'site', by: ['name'], limit: 1 });
  expect(tied).toBe(`${group_count - 1} of those equal the last one shown.`);
});

it('netbox_utilization keeps what is full enough, and pages', async () => {
  const { results } = await mcp.call('netbox_utilization', { object_type: 'prefix', limit: 50 });
  const full = results.filter(({ percent }) => percent >= 0.5);
  expect(
    await mcp.call('netbox_utilization', { object_type: 'prefix', min_percent: '0.5', limit: 1, offset: 1 }),
  ).toMatchObject({
    count: full.length,
    next: `${full.length - 2} more: repeat with offset=2.`,
    results: [full[1]],
  });
});

it('netbox_get_related finds its object by filters, and lists blocks of one length', async () => {
  const given = { object_type: 'prefix', related: 'available-prefixes', prefix_length: 28, limit: 2 };
  const { results } = await mcp.call('netbox_get_related', { ...given, filters: { prefix: IPAM.container } });
  expect(results.map(({ prefix }) => prefix)).toEqual(['10.20.0.0/28', '10.20.0.16/28']);
  expect(await mcp.refusal('netbox_get_related', { ...given, filters: { family: 4 } })).toMatch(/^multiple_results/);
  expect(await mcp.refusal('netbox_get_related', given)).toContain('object_id: It is missing.');
});

it.each([
  ['netbox_group_by', { object_type: 'dcim.interface', by: ['type'] }],
  ['netbox_get_objects', { object_type: 'dcim.device', fields: ['interfaces.name'], limit: 50 }],
  ['netbox_get_objects', { object_type: 'dcim.device', filters: { interfaces: { some: { enabled: true } } } }],
])('%s %j is refused past the row limit, with a way to narrow it', async (tool, given) => {
  const text = await mcp.refusal(tool, given);
  expect(text).toMatch(/^refused: .*the limit is 100\. Narrow .*MAX_ROWS_PER_CALL/s);
  expect(text).not.toContain('raise');
});

it('a count is not held to the row limit', async () => {
  const { count } = await mcp.call('netbox_get_objects', { object_type: 'dcim.interface', fields: ['id'], limit: 1 });
  expect(count).toBeGreaterThan(ROW_LIMIT);
});

it('a path that goes back and forth is refused before it is written out', async () => {
  const fields = [`${'site.devices.'.repeat(5)}config_context`, `${'site.devices.'.repeat(5)}device_type`];
  const given = { object_type: 'dcim.device', filters: { name: [DEVICES.router, DEVICES.host] }, fields };
  expect(await mcp.refusal('netbox_get_objects', given)).toMatch(/^response_too_large: /);
});

describe.each(OVER_HTTP)('$name', (kind) => {
  async function start(name, given, options) {
    const { client, close } = await connectTo(kind, { url: server.url, token: live.token });
    onTestFinished(close);
    const rest = [...(kind.sdk === 1 ? [undefined] : []), { timeout: 600_000, ...options }];
    return client.callTool({ name, arguments: given }, ...rest);
  }

  it('is told of progress', async () => {
    const reports = [];
    await start(
      'netbox_utilization',
      { object_type: 'ipam.prefix' },
      { onprogress: (one) => reports.push(one.progress) },
    );
    expect(reports.length).toBeGreaterThan(0);
    expect(reports).toEqual([...new Set(reports)].sort((a, b) => a - b));
  });

  it("ends NetBox's request by cancelling", async () => {
    let isHeld = false;
    relay.before = async (path) => {
      if (!path.includes('/devices/')) return;
      isHeld = true;
      await new Promise(() => {});
    };
    onTestFinished(() => {
      relay.before = async () => {};
    });
    const stop = new AbortController();
    const call = start('netbox_group_by', BY_SITE, { signal: stop.signal }).catch(() => 'cancelled');
    await vi.waitUntil(() => isHeld, 120_000);
    stop.abort();
    expect(await call).toBe('cancelled');
    await vi.waitUntil(() => relay.open === 0, 60_000);
  });
});
