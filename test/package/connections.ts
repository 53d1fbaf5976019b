import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { ca, ofClient, otherCa, pemFile, startCompany } from './company.js';
import type { Project } from './project.js';

export const CLI = 'node_modules/netbox-ts/dist/cli.js';
const VERSION = '4.3.3';

/** Proxies and certificates in the installed package, run by the program that `runtime` gives. */
export function connectionTests(project: () => Project, runtime: () => string, folder: () => string): void {
  const status = async (options: object, env = {}) =>
    (await project().run(runtime(), ['status.mjs', JSON.stringify(options)], env)).stdout;

  it.each([
    ['plain', 'plain', /^GET http:/],
    ['mutual', 'plain', /^CONNECT /],
    ['plain', 'tls', /^(GET|CONNECT) /],
    ['mutual', 'tls', /^CONNECT /],
  ] as const)('reaches a %s NetBox through a %s proxy, whatever NO_PROXY says', async (ofNetBox, ofProxy, first) => {
    const { url, proxy, seen } = await startCompany(ofNetBox, ofProxy);
    expect(await status({ url, proxy, ca, ...ofClient }, { NO_PROXY: '127.0.0.1' })).toBe(VERSION);
    expect(seen).toEqual([expect.stringMatching(first)]);
  });

  it.each(['plain', 'tls'] as const)("names the proxy's refusal on the way to a %s NetBox", async (ofNetBox) => {
    const { url, bareProxy, asked } = await startCompany(ofNetBox);
    expect(await status({ url, proxy: bareProxy, ca })).toMatch(/^network: .* 407 by the proxy/);
    expect(asked).toEqual([]);
  });

  it("checks the name in a proxy's certificate", async () => {
    const { url, proxy, seen } = await startCompany('tls', 'misnamed');
    expect(await status({ url, proxy, ca })).toMatch(/^tls: /);
    expect(seen).toEqual([]);
  });

  it('goes direct under proxy: false, where the runtime would take a proxy', async () => {
    const { url, proxy, seen } = await startCompany('plain');
    expect(await status({ url, proxy: false }, { HTTP_PROXY: proxy, NODE_USE_ENV_PROXY: '1' })).toBe(VERSION);
    expect(seen).toEqual([]);
  });

  it('trusts a private authority only under its ca, or verifyTls: false', async () => {
    const { url } = await startCompany('tls');
    expect(await status({ url, ca })).toBe(VERSION);
    expect(await status({ url, verifyTls: false })).toBe(VERSION);
    expect(await status({ url, ca: otherCa })).toMatch(/^tls: .*not trusted/);
  });

  it('names a missing client certificate', async () => {
    const { url } = await startCompany('mutual');
    expect(await status({ url, ca })).toMatch(/^tls: .*client certificate/);
  });

  it('follows HTTPS_PROXY, NO_PROXY and SSL_CERT_FILE in the shell', async () => {
    const { url, proxy, seen } = await startCompany('tls');
    const env = { NETBOX_URL: url, NETBOX_TOKEN: 'unused', XDG_CACHE_HOME: folder(), HTTPS_PROXY: proxy };
    const count = async (more: object) =>
      (await project().run(runtime(), [CLI, 'count', 'dcim.site'], { ...env, ...more })).stdout;
    // What the runtime trusts stays trusted.
    const trust = { SSL_CERT_FILE: pemFile(folder(), otherCa), NODE_EXTRA_CA_CERTS: pemFile(folder(), ca) };
    expect(await count({ ...trust, no_proxy: '127.0.0.0/8', NODE_USE_ENV_PROXY: '1' })).toBe('1');
    expect(seen).toEqual([]);
    expect(await count({ SSL_CERT_FILE: pemFile(folder(), ca) })).toBe('1');
    expect(seen[0]).toMatch(/^CONNECT /);
  });

  it('follows https_proxy and SSL_CERT_FILE in the MCP server', async () => {
    const { url, proxy, seen } = await startCompany('tls');
    const { folder: cwd, env: inherited } = project();
    const own = { NETBOX_URL: url, NETBOX_TOKEN: 'unused', https_proxy: proxy, SSL_CERT_FILE: pemFile(folder(), ca) };
    const client = new Client({ name: 'package-test', version: '0' });
    onTestFinished(() => client.close());
    const [args, env] = [[join(cwd, CLI), 'mcp'], { ...inherited, ...own }];
    await client.connect(new StdioClientTransport({ command: runtime(), args, cwd, env, stderr: 'ignore' }));
    const asked = { object_type: 'dcim.site', filters: {}, fields: ['name'] };
    const { content } = await client.callTool({ name: 'netbox_get_objects', arguments: asked });
    expect(content[0].text).toContain('Oslo');
    expect(seen[0]).toMatch(/^CONNECT /);
  });
}
