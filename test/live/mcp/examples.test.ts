import { readFileSync } from 'node:fs';
import { loadProduct } from 'netbox-ts/live';
import { afterAll, describe, expect, it } from 'vitest';
import { instructionsFor } from '../../../packages/mcp/src/instructions.js';
import { toolsFor } from '../../../packages/mcp/src/tools/index.js';
import { CABLE_PATHS, DEVICES, IPAM } from '../../netbox/seed/known.js';
import { idOf, serveAdministrator } from './serve.js';

const inProject = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

const product = await loadProduct('netbox');
const mcp = await serveAdministrator({ codeMode: true, codeTimeoutSeconds: 600 });
const ids = {
  'dcim.interface': await idOf(`dcim/interfaces/?device=${DEVICES.router}&name=${CABLE_PATHS.complete}`),
  'ipam.prefix': await idOf(`ipam/prefixes/?prefix=${IPAM.prefix}&vrf_id=null`),
};
afterAll(() => mcp.close());

const hasRows = (value) =>
  Array.isArray(value) ? value.length > 0 : typeof value === 'object' && Object.values(value ?? {}).some(hasRows);

describe.each([
  ['the instructions', instructionsFor(product, true)],
  ['the skill', inProject('skills/netbox/SKILL.md')],
])('in %s', (_name, text) => {
  const examples = [...text.matchAll(/^(netbox_\w+) (.*)$/gm)].map(([, tool, json]) => [tool, json]);

  it('there are examples', () => expect(examples.length).toBeGreaterThan(4));

  it.each(examples)('%s %s finds something', async (tool, json) => {
    const given = JSON.parse(json);
    // An example's id stands for one that an earlier call found.
    if (given.object_id) given.object_id = ids[given.object_type];
    const result = await mcp.call(tool, given);
    const { warnings, ...answer } = tool === 'netbox_run' ? { result } : result;
    expect(answer.failed).toBeUndefined();
    expect(hasRows(answer)).toBe(true);
  });
});

it("the examples in the tools' descriptions run", async () => {
  const about = (tool, argument) =>
    toolsFor(product).find(({ listing }) => listing.name === tool).listing.inputSchema.properties[argument].description;
  const filters = about('netbox_get_objects', 'filters').match(/\{\S*\}/g);
  expect(filters).toHaveLength(5);
  for (const one of filters) await mcp.call('netbox_get_objects', { object_type: 'dcim.device', filters: one });
  const [, ordering] = /"(.*)"/.exec(about('netbox_get_objects', 'ordering'));
  await mcp.call('netbox_get_objects', { object_type: 'dcim.device', ordering });
  await mcp.call('netbox_graphql', { query: about('netbox_graphql', 'query').replace('Such as', '') });
  await mcp.call('netbox_get_changelogs', { fields: about('netbox_get_changelogs', 'fields').replace('Such as', '') });
  for (const type of about('netbox_graphql_schema', 'type').split('such as ')[1].split(', ')) {
    expect((await mcp.call('netbox_graphql_schema', { type })).type).toBeDefined();
  }
});
