import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CABLE_PATHS, DEVICES, IPAM, SITES, TENANTS } from '../netbox/seed/known.js';
import { live } from './netbox.js';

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
const RUN_ELSEWHERE = ['regenerate.ts', 'typed-graphql'];

test.each(RUNS)('%s', async (name, args, output) => {
  const env = { NETBOX_URL: live.url, NETBOX_TOKEN: live.token };
  const { stdout } = await execa('tsx', [`examples/${name}`, ...args], { env, preferLocal: true });
  expect(stdout).toMatch(output);
});

test('no example is left out', () => {
  expect(readdirSync('examples').sort()).toEqual([...RUNS.map(([name]) => name), ...RUN_ELSEWHERE].sort());
});
