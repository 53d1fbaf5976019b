import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { firstOccupiedList } from '../../netbox/adopt.js';
import { call, type Server } from '../../netbox/api.js';
import { findPostgres } from '../../servers/programs.js';
import type { Task } from '../../servers/task.js';

export const DEVICES = 5000;
const PORTS = 20;
/** Interfaces, and as many addresses. */
export const ROWS = DEVICES * PORTS;
export const SITES = 50;

/** Fills an empty NetBox, and accepts one that it has filled before. */
export async function seedBenchmark(task: Task, server: Server, databaseUrl: string | undefined): Promise<void> {
  const count = async (list: string): Promise<number> =>
    (await call<{ count: number }>(server, 'GET', `api/${list}/?limit=1&fields=id`)).count;
  const counts = await Promise.all(['dcim/devices', 'dcim/interfaces', 'ipam/ip-addresses'].map(count));
  if (counts.join() === [DEVICES, ROWS, ROWS].join()) return;

  const occupied = await firstOccupiedList(server);
  if (occupied)
    throw new Error(`${server.url} has rows in ${occupied}. The benchmark needs an empty, disposable NetBox.`);
  const sql = await psqlOn(task, server, databaseUrl);
  await sql('--command=select 1');

  task.log(`Seeding ${DEVICES} devices, and ${ROWS} interfaces and addresses`);
  const marker = randomUUID();
  await createPrototypes(server, marker);
  const variables = Object.entries({ marker, devices: DEVICES, ports: PORTS }).map((pair) => `--set=${pair.join('=')}`);
  await sql(...variables, `--file=${fileURLToPath(new URL('multiply.sql', import.meta.url))}`);
}

type Psql = (...args: string[]) => Promise<unknown>;

export async function psqlOn(task: Task, server: Server, databaseUrl: string | undefined): Promise<Psql> {
  if (!databaseUrl) throw new Error(`Set NETBOX_BENCH_DATABASE_URL to the PostgreSQL database of ${server.url}.`);
  const psql = join((await findPostgres(task)).bin, 'psql');
  return (...args) => execa(psql, ['--no-psqlrc', '--set=ON_ERROR_STOP=1', ...args, databaseUrl]);
}

async function createPrototypes(server: Server, marker: string): Promise<void> {
  const create = async (list: string, data: object): Promise<number> =>
    (await call<{ id: number }>(server, 'POST', `api/${list}/`, data)).id;
  const named = (name: string): object => ({ name, slug: name });
  const sites = Array.from({ length: SITES }, (_, at) => named(`site-${at + 1}`));
  await create('dcim/sites', sites);
  const manufacturer = await create('dcim/manufacturers', named('maker'));
  const role = await create('dcim/device-roles', named('access'));
  await create('extras/config-contexts', { name: 'time', data: { ntp: ['192.0.2.1', '192.0.2.2'] } });
  await create('extras/config-contexts', { name: 'logging', roles: [role], data: { syslog: '192.0.2.3' } });
  const device = await create('dcim/devices', {
    name: marker,
    role,
    site: { slug: 'site-1' },
    device_type: await create('dcim/device-types', { manufacturer, model: 'switch', slug: 'switch' }),
    platform: await create('dcim/platforms', named('os')),
    tenant: await create('tenancy/tenants', named('tenant')),
  });
  await create('ipam/ip-addresses', {
    address: '10.0.0.1/8',
    description: marker,
    assigned_object_type: 'dcim.interface',
    assigned_object_id: await create('dcim/interfaces', { device, name: marker, type: '1000base-t' }),
  });
}
