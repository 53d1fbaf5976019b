import { readFileSync } from 'node:fs';
import { loadProduct } from 'netbox-ts/live';
import { readMcpOptions, startMcpServer } from 'netbox-ts/mcp';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { instructionsFor } from '../../packages/mcp/src/instructions.js';
import { connectTo, HTTP } from '../live/mcp/clients.js';
import { SECRET_PREFIX, TOKENS } from '../nautobot/known.js';
import { live, raw } from './nautobot.js';

const QUIET = { port: 0, logLevel: 'error' };
const variables = {
  NAUTOBOT_BASE_URL: live.url,
  NAUTOBOT_TIMEOUT: '600',
  MCP_CODE_MODE: 'true',
  MCP_CODE_TIMEOUT: '600',
};
const server = await startMcpServer({ ...readMcpOptions(variables), ...QUIET });
const mcp = await connectTo(HTTP, { url: server.url, token: live.token });
afterAll(() => mcp.close().then(server.close));

const first = async (path) => (await raw(`${path}&limit=1`)).body.results[0];
const device = await first('dcim/devices/?name=ash-h-router0');
const ids = {
  'dcim.interface': (await first('dcim/interfaces/?has_cable=true&location=Ashvale')).id,
  'ipam.prefix': (await first('ipam/prefixes/?prefix=10.0.3.0/24')).id,
};
const hasRows = (value) =>
  Array.isArray(value) ? value.length > 0 : typeof value === 'object' && Object.values(value ?? {}).some(hasRows);

async function as(token) {
  const own = await connectTo(HTTP, { url: server.url, token });
  onTestFinished(own.close);
  return own;
}

describe.each([
  ['the instructions', instructionsFor(await loadProduct('nautobot'), true)],
  ['the skill', readFileSync(new URL('../../skills/nautobot/SKILL.md', import.meta.url), 'utf8')],
])('in %s', (_name, text) => {
  const examples = [...text.matchAll(/^(nautobot_\w+) (.*)$/gm)].map(([, tool, json]) => [tool, json]);

  it('there are examples', () => expect(examples.length).toBeGreaterThan(4));

  it.each(examples)('%s %s finds something', async (tool, json) => {
    const given = JSON.parse(json);
    // An example's id stands for one that an earlier call found.
    if (given.object_id) given.object_id = ids[given.object_type];
    const result = await mcp.call(tool, given);
    const { warnings, ...answer } = tool === 'nautobot_run' ? { result } : result;
    expect([answer.failed, hasRows(answer)]).toEqual([undefined, true]);
  });
});

it("the examples in the tools' descriptions run", async () => {
  const { tools } = await mcp.client.listTools();
  const about = (tool, argument) =>
    tools.find(({ name }) => name === `nautobot_${tool}`).inputSchema.properties[argument].description;
  const filters = about('get_objects', 'filters')
    .replace('HQ', 'Ashvale')
    .match(/\{\S*\}/g);
  expect(filters).toHaveLength(5);
  const [, ordering] = /"(.*)"/.exec(about('get_objects', 'ordering'));
  for (const one of filters)
    await mcp.call('nautobot_get_objects', { object_type: 'dcim.device', filters: one, ordering, fields: ['name'] });
  await mcp.call('nautobot_get_changelogs', { fields: about('get_changelogs', 'fields').replace('Such as', '') });
  await mcp.call('nautobot_graphql', { query: about('graphql', 'query').replace('Such as', '') });
  for (const type of about('graphql_schema', 'type').split('such as ')[1].split(', '))
    expect((await mcp.call('nautobot_graphql_schema', { type })).type).toBeDefined();
});

describe('a nested object', () => {
  const byId = { object_type: 'dcim.device', object_id: device.id };

  it('has its name, and a row no links', async () => {
    const text = await mcp.text('nautobot_get_object_by_id', byId);
    expect(JSON.parse(text)).toMatchObject({
      role: 'router',
      tenant: 'Marrow Labs',
      face: 'front',
      location: { id: device.location.id, name: 'Hall 1' },
      primary_ip4: { id: device.primary_ip4.id, display: expect.stringMatching(/^10\./) },
    });
    expect(text).not.toContain('http');
  });

  it('that is a port has its device', async () => {
    const filters = { has_cable: true, WHERE: { connected_endpoint_type: 'dcim.interface' } };
    const asked = { object_type: 'dcim.interface', filters, fields: ['connected_endpoint'], limit: 1 };
    expect((await mcp.call('nautobot_get_objects', asked)).results[0].connected_endpoint).toEqual({
      object_type: 'dcim.interface',
      id: expect.any(String),
      name: expect.any(String),
      device: { id: expect.any(String), name: expect.any(String) },
    });
  });

  it('is only its id where the token may not view its type', async () => {
    const row = await (await as(TOKENS.devicesOnly)).call('nautobot_get_object_by_id', byId);
    expect([row.name, row.role, row.location]).toEqual([
      device.name,
      { id: device.role.id },
      { id: device.location.id },
    ]);
  });

  it("in a group's key is named as far as the token may view its row", async () => {
    const own = await as(TOKENS.constrained);
    const { groups } = await own.call('nautobot_group_by', { object_type: 'dcim.device', by: ['tenant'] });
    const names = groups.filter(({ tenant }) => tenant).map((group) => group['tenant.name']);
    expect(new Set(names)).toEqual(new Set(['Quillon Foods', null]));
  });
});

it('takes a UUID in the other tools and in a script, and brief', async () => {
  const brief = await mcp.call('nautobot_get_object_by_id', {
    object_type: 'dcim.device',
    object_id: device.id,
    brief: true,
  });
  expect(brief).toEqual({ id: device.id, display: device.name });
  const code = `return (await nautobot.getById('dcim.device', '${device.id}')).name`;
  expect(await mcp.call('nautobot_run', { code })).toBe(device.name);
  const change = await first('extras/object-changes/?changed_object_type=dcim.device');
  const changes = await mcp.call('nautobot_get_changelogs', {
    object_type: 'dcim.device',
    object_id: change.changed_object_id,
  });
  expect(changes.results.map(({ id }) => id)).toContain(change.id);
  const rack = { object_type: 'dcim.rack', object_id: device.rack.id, related: 'elevation' };
  expect((await mcp.call('nautobot_get_related', rack)).results).toContainEqual(
    expect.objectContaining({ from: device.position, device: { id: device.id, name: device.name } }),
  );
});

it('masks secrets, and turns a wrong token away', async () => {
  const text = await mcp.text('nautobot_get_objects', { object_type: 'extras.webhook' });
  expect([text.includes('[redacted]'), text.includes(SECRET_PREFIX)]).toEqual([true, false]);
  const answer = await fetch(server.url, { method: 'POST', headers: { authorization: `Bearer ${'f'.repeat(40)}` } });
  expect([answer.status, await answer.text()]).toEqual([401, expect.stringContaining('Nautobot does not accept')]);
});

it('finds out the product of a bare url', async () => {
  const other = await startMcpServer({ url: live.url, transport: 'http', ...QUIET });
  onTestFinished(other.close);
  const answer = await fetch(other.url, { method: 'POST' });
  expect(await answer.text()).toContain('Send your Nautobot API token');
});
