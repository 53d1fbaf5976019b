import { chown, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { findPostgres, type Postgres } from './programs.js';
import { LOOPBACK, type Service, startService } from './service.js';
import type { Task } from './task.js';

export const DATABASE_USER = 'netbox';
/** The database that every new cluster has; a cluster here serves one application. */
export const DATABASE_NAME = 'postgres';

export async function createCluster({ bin, account }: Postgres, data: string, signal: AbortSignal): Promise<void> {
  await mkdir(data, { mode: 0o700 });
  await chown(data, account.uid ?? -1, account.gid ?? -1);
  const args = ['--username', DATABASE_USER, '--auth=trust', '--encoding=UTF8', '--no-sync'];
  // ICU gives the same case folding and order on every machine, whatever locales it has.
  const locale = ['--locale=C', '--locale-provider=icu', '--icu-locale=en-US'];
  await execa(join(bin, 'initdb'), [...args, ...locale, data], {
    ...account,
    cwd: '/',
    cancelSignal: signal,
  });
}

export function startPostgres(
  { bin, account }: Postgres,
  data: string,
  logFile: string,
  signal: AbortSignal,
): Promise<Service> {
  const settings = [
    `listen_addresses=${LOOPBACK}`,
    'unix_socket_directories=',
    // The data is disposable.
    'fsync=off',
    'synchronous_commit=off',
    'full_page_writes=off',
    // Compiling Django's wide queries takes longer than running them.
    'jit=off',
  ].flatMap((setting) => ['-c', setting]);
  return startService({
    program: join(bin, 'postgres'),
    args: (port) => ['-D', data, '-p', String(port), ...settings],
    // SIGINT does not wait for clients, and still leaves a clean data folder.
    options: { ...account, cwd: '/', killSignal: 'SIGINT' },
    logFile,
    signal,
    isReady: async (port) => {
      const target = ['-h', LOOPBACK, '-p', String(port), '-U', DATABASE_USER, '-d', DATABASE_NAME];
      return !(await execa(join(bin, 'pg_isready'), target, { reject: false })).failed;
    },
  });
}

/** Runs SQL, stopping at the first error. Gives a line for each row, with `|` between its columns. */
export async function runSql(task: Task, databaseUrl: string, sql: string): Promise<string[]> {
  const psql = join((await findPostgres(task)).bin, 'psql');
  const flags = ['--no-psqlrc', '--set=ON_ERROR_STOP=1', '--quiet', '--tuples-only', '--no-align'];
  return (await execa(psql, [...flags, databaseUrl], { input: sql, lines: true, cancelSignal: task.signal })).stdout;
}
