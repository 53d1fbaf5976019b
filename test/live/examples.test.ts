import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolders } from '../codegen/scratch.js';
import { CABLE_PATHS, DEVICES, IPAM, SITES, TENANTS } from '../netbox/seed/known.js';
import { live, raw } from './netbox.js';
import { Scratch } from './scratch.js';

const RUNS = [
  ['tour.ts', [], /getObjects.*getById.*changelogs.*search.*site_list.*\[refused\]/s],
  ['devices-without-tenant.ts', [], new RegExp(`${SITES.charlie.name} \\(1\\): ${DEVICES.server}`)],
  ['next-free-address.ts', [IPAM.prefix], /^10\.20\.1\.3\/24$/],
  [
    'ansible-inventory.ts',
    [],
    /"region_north_coast".*"alpha-rtr1": \{\s*"ansible_host": "[\da-f.:]+",\s*"time_zone": "Europe\/Oslo"/s,
  ],
  ['dns-zone.ts', ['example.com'], /\tIN\tA\t10\.20\.1\.1\t; alpha-rtr1 eth/],
  ['capacity-report.ts', ['3'], /Active prefixes \(3 of \d+\).*addresses free.*ids free.*U free.*VA free/s],
  ['who-changed.ts', [DEVICES.router], /create dcim\.interface.*create dcim\.device/s],
  ['cable-trace.ts', [DEVICES.router, CABLE_PATHS.complete], new RegExp(`${DEVICES.host}.*The path is complete`, 's')],
  ['sorted-table.ts', [], /dcim\.device, page 1 of \d+.*interface_count.*│ 0 +│ \d+ +│ '/s],
  ['tenant-inventory.ts', [TENANTS.dunder.slug], new RegExp(`dcim\\.site \\(\\d+\\): ${SITES.alpha.name}`)],
];

/** These need more than a command line, and have tests of their own. */
const RUN_ELSEWHERE = ['regenerate.ts', 'typed-graphql', 'dns-zone-watch.ts', 'lldp-check.ts'];

const folder = scratchFolders();
const env = { NETBOX_URL: live.url, NETBOX_TOKEN: live.token };
const run = (name, ...args) => execa('tsx', [`examples/${name}`, ...args], { env, preferLocal: true, reject: false });

test.each(RUNS)('%s', async (name, args, output) => {
  expect(await run(name, ...args)).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(output) });
});

test('dns-zone-watch.ts', async () => {
  const [file, scratch] = [join(folder(), 'records.zone'), new Scratch()];
  onTestFinished(() => scratch.remove());
  const records = async () => {
    expect((await run('dns-zone-watch.ts', 'example.com', file, '--once')).stderr).toBe('');
    return readFileSync(file, 'utf8');
  };
  const before = await records();
  expect(before).toContain('\tIN\tA\t10.20.1.1\n');
  await scratch.add('ipam/ip-addresses', { address: '2001:db8:99::1/64', dns_name: 'new.example.com' });
  expect(await records()).toBe(`${before}new.example.com.\tIN\tAAAA\t2001:db8:99::1\n`);
});

test('lldp-check.ts', async () => {
  const file = join(folder(), 'lldp.json');
  const [
    {
      connected_endpoints: [far],
    },
  ] = (await raw(`dcim/interfaces/?device=${DEVICES.router}&name=${CABLE_PATHS.complete}`)).body.results;
  const ports = {
    [CABLE_PATHS.complete]: [{ hostname: `${far.device.name}.example.com`, port: far.name }],
    eth99: [{ hostname: 'stranger', port: 'e1' }],
  };
  writeFileSync(file, JSON.stringify({ [DEVICES.router]: ports }));
  const { stdout, exitCode } = await run('lldp-check.ts', file);
  expect(stdout).toMatch(/eth99: hears stranger e1, NetBox has nothing.*hears nothing, NetBox has/s);
  expect([stdout.includes(`${DEVICES.router} ${CABLE_PATHS.complete}:`), exitCode]).toEqual([false, 1]);
});

test('no example is left out', () => {
  expect(readdirSync('examples').sort()).toEqual([...RUNS.map(([name]) => name), ...RUN_ELSEWHERE].sort());
});
