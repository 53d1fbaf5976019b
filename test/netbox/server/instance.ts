import { rmSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cacheRoot } from './cache.js';
import { type Customisation, netboxEnvironment, renderConfiguration } from './configuration.js';
import { startGunicorn } from './gunicorn.js';
import { createCluster, DATABASE_NAME, DATABASE_USER, startPostgres } from './postgres.js';
import type { Postgres } from './programs.js';
import { startRedis } from './redis.js';
import { LOOPBACK, type Service } from './service.js';
import { startWorker } from './worker.js';

export interface Installation extends Customisation {
  venv: string;
  postgres: Postgres;
  redis: string;
}

/** One NetBox's folder with its PostgreSQL and Redis running. */
export interface Instance {
  /** What a snapshot keeps: the database, uploaded files, and whatever else is written here. */
  state: string;
  databaseUrl: string;
  manage(args: string[], stdin?: string): Promise<string>;
  /** Starts the web server and returns its URL. */
  serve(port?: number): Promise<string>;
  /** Starts a worker for background jobs. */
  work(): Promise<void>;
  /** Stops everything and copies `state` to a new folder. */
  saveTo(folder: string): Promise<void>;
  /** Stops everything and deletes the instance's folder. */
  stop(): Promise<void>;
}

/** Opens a private copy of `snapshot`, or a new cluster with no tables. */
export async function openInstance(
  installation: Installation,
  snapshot: string | undefined,
  signal: AbortSignal,
): Promise<Instance> {
  const root = await mkdtemp(join(await cacheRoot(), 'run-'));
  const state = join(root, 'state');
  const services: Service[] = [];
  const track = (service: Service): number => {
    services.unshift(service);
    return service.port;
  };
  const stopServices = async (): Promise<void> => {
    for (const service of services.splice(0)) await service.stop();
  };
  const remove = (): void => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  // An interrupted test runner exits without its teardown.
  process.once('exit', remove);
  const stop = async (): Promise<void> => {
    await stopServices();
    process.off('exit', remove);
    remove();
  };

  try {
    const data = join(state, 'database');
    await prepareFolders(root, state, snapshot);
    if (!snapshot) await createCluster(installation.postgres, data, signal);
    const ports = {
      postgres: track(await startPostgres(installation.postgres, data, join(root, 'postgres.log'), signal)),
      redis: track(await startRedis(installation.redis, join(root, 'redis.log'), signal)),
    };
    const settings = {
      MEDIA_ROOT: join(state, 'media'),
      SCRIPTS_ROOT: join(state, 'scripts'),
      ...installation.settings,
    };
    const configuration = renderConfiguration(ports, { ...installation, settings });
    await writeFile(join(root, 'conf', 'configuration.py'), configuration);

    return {
      state,
      databaseUrl: `postgresql://${DATABASE_USER}@${LOOPBACK}:${ports.postgres}/${DATABASE_NAME}`,
      async manage(args, stdin = '') {
        const options = { cwd: root, env: netboxEnvironment(root), input: stdin, cancelSignal: signal };
        return (await execa(join(installation.venv, 'bin', 'netbox'), args, options)).stdout;
      },
      async serve(port) {
        return `http://${LOOPBACK}:${track(await startGunicorn(installation.venv, root, signal, port))}`;
      },
      async work() {
        track(await startWorker(installation.venv, root, signal));
      },
      async saveTo(folder) {
        await stopServices();
        await copyWithOwners(state, folder);
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function prepareFolders(root: string, state: string, snapshot?: string): Promise<void> {
  for (const name of ['conf', 'reports', 'static']) await mkdir(join(root, name));
  if (snapshot) await copyWithOwners(snapshot, state);
  for (const name of ['media', 'scripts']) await mkdir(join(state, name), { recursive: true });
  // PostgreSQL's account passes through both.
  for (const folder of [root, state]) await chmod(folder, 0o711);
}

/** `fs.cp` would hand PostgreSQL's files to the current user. */
async function copyWithOwners(from: string, to: string): Promise<void> {
  await execa('cp', ['-Rp', from, to]);
}
