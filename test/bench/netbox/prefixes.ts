import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { execa } from 'execa';
import { call } from '../../netbox/api.js';
import { findPostgres } from '../../servers/programs.js';
import type { Task } from '../../servers/task.js';
import type { BenchNetBox } from './open.js';

export const PREFIXES = 10_000;

// Copies the one prefix that was made through the API. Two /28s and six /29s cover each 80 addresses from 10.0.0.0.
const multiply = (marker: string): string => `
begin;
create temporary table prototype as select (select to_jsonb(p) from ipam_prefix p where description = '${marker}') as made;
-- Fails, before any change, in a database other than this NetBox's.
alter table prototype alter made set not null;
delete from ipam_prefix;
insert into ipam_prefix
select copy.* from prototype, generate_series(0, ${PREFIXES - 1}) n, jsonb_populate_record(null::ipam_prefix, made || jsonb_build_object(
  'id', n + 1,
  'description', '',
  'prefix', set_masklen(inet '10.0.0.0' + (n / 8 * 80 + least(n % 8 * 16, n % 8 * 8 + 16)), case when n % 8 < 2 then 28 else 29 end)
)) copy;
select setval(pg_get_serial_sequence('ipam_prefix', 'id'), ${PREFIXES});
commit;
analyze ipam_prefix;`;

/** Lays pools over the benchmark's addresses, unless they are there already. */
export async function seedPrefixes(task: Task, netbox: BenchNetBox): Promise<void> {
  const { count } = await call<{ count: number }>(netbox, 'GET', 'api/ipam/prefixes/?limit=1&fields=id');
  if (count === PREFIXES) return;
  if (count > 0) throw new Error(`${netbox.url} has prefixes that the benchmark did not make.`);
  if (!netbox.databaseUrl)
    throw new Error(`Set NETBOX_BENCH_DATABASE_URL to the PostgreSQL database of ${netbox.url}.`);
  task.log(`Seeding ${PREFIXES} prefixes`);
  const psql = join((await findPostgres(task)).bin, 'psql');
  const marker = randomUUID();
  await call(netbox, 'POST', 'api/ipam/prefixes/', { prefix: '10.0.0.0/28', is_pool: true, description: marker });
  await execa(psql, ['--no-psqlrc', '--set=ON_ERROR_STOP=1', netbox.databaseUrl], { input: multiply(marker) });
}
