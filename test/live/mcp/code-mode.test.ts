import { afterAll, expect, it, onTestFinished } from 'vitest';
import { DEVICES, SECRETS, SITES } from '../../netbox/seed/known.js';
import { live } from '../netbox.js';
import { connectTo, HTTP } from './clients.js';
import { serveAdministrator } from './serve.js';

const mcp = await serveAdministrator({ codeMode: true, codeTimeoutSeconds: 600, maxRowsPerCall: 100 });
afterAll(() => mcp.close());

const run = (code, as = mcp) => as.call('netbox_run', { code });

it('returns only the result of a script', async () => {
  const code = `const { site } = await netbox.getOne('dcim.device', {
      filters: { name: '${DEVICES.router}' }, fields: ['id'], include: { site: { fields: ['name'] } },
    });
    return site.name;`;
  expect((await mcp.callTool('netbox_run', { code })).content).toEqual([
    { type: 'text', text: `"${SITES.alpha.name}"` },
  ]);
});

it("offers each of the client's reads", async () => {
  const code = `const [site] = await netbox.getAll('dcim.site', { fields: ['id'] });
    const [prefix] = (await netbox.getObjects('ipam.prefix', { limit: 1 })).results;
    const answers = await Promise.all([
      netbox.getById('dcim.site', site.id), netbox.count('dcim.site'), netbox.groupBy('dcim.site'),
      netbox.utilization('ipam.vlangroup'), netbox.changelogs({ limit: 1 }), netbox.describe('dcim.site'),
      netbox.search('alpha', { objectTypes: ['dcim.site'] }), netbox.objectTypes(), netbox.status(),
      netbox.getRelated('ipam.prefix', prefix.id, 'available-ips', { limit: 1 }),
      netbox.graphql('{ site_list { id } }'), netbox.iterateGraphql('{ site_list { id } }').next(),
    ]);
    return answers.every(Boolean);`;
  expect(await run(code)).toBe(true);
});

it('gives the row or undefined from findOne', async () => {
  const code = `const find = (slug) => netbox.findOne('dcim.site', { filters: { slug }, fields: ['name'] });
    return [await find('${SITES.alpha.slug}'), typeof (await find('no-such-site'))];`;
  expect(await run(code)).toEqual([{ name: SITES.alpha.name }, 'undefined']);
});

it("reads with its caller's rights", async () => {
  const restricted = await connectTo(HTTP, { url: mcp.url, token: live.restrictedToken });
  onTestFinished(restricted.close);
  const code = `const devices = await netbox.getAll('dcim.device', { fields: ['site'] });
    return [new Set(devices.map(({ site }) => site.name)), await netbox.count('dcim.rack').catch(({ code }) => code)];`;
  expect(await run(code, restricted)).toEqual([[SITES.alpha.name], 'forbidden']);
});

it('sees no secrets', async () => {
  const keys = await run("return netbox.getAll('wireless.wirelesslan', { fields: ['auth_psk'] });");
  expect(keys).toContainEqual({ auth_psk: '[redacted]' });
  expect(JSON.stringify(keys)).not.toContain(SECRETS.wirelessPsk);
});

it.each([
  [
    "\nawait netbox.count('dcim.device', { filters: { site__name: 'a' } });",
    /^script_failed: Line 2: refused: .*site: \{/s,
  ],
  ["await netbox.count('dcim.device', { filters: { site: undefined } });", /^script_failed: Line 1: refused: .*site/s],
  ["await netbox.getAll('dcim.interface', { fields: ['id'] });", /the limit is 100\. Narrow it with filters\.$/],
  ["for (;;) await netbox.getAll('ipam.ipaddress', { fields: ['id'] });", /Its reads need at least \d+ rows/],
])('fails %j with the fix', async (code, message) => {
  expect(await mcp.refusal('netbox_run', { code })).toMatch(message);
});

it('says so when a script returns nothing', async () => {
  const { content } = await mcp.callTool('netbox_run', { code: 'console.log(1);' });
  expect(content.map(({ text }) => text)).toEqual(['null', expect.stringContaining('End it with return')]);
});
