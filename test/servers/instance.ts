import { rmSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cached, cacheRoot } from './cache.js';
import { startGunicorn } from './gunicorn.js';
import { createCluster, DATABASE_NAME, DATABASE_USER, startPostgres } from './postgres.js';
import type { Postgres } from './programs.js';
import { REDIS_DUMP, startRedis } from './redis.js';
import { LOOPBACK, type Service } from './service.js';
import type { Task } from './task.js';

export interface Programs {
  venv: string;
  postgres: Postgres;
  redis: string;
}

export interface Ports {
  postgres: number;
  redis: number;
}

/** A Django application, installed, and how to run it in a folder of its own, `root`. */
export interface Application extends Programs {
  /** Its management program, in the virtual environment. */
  command: string;
  /** The Python module with its WSGI application. */
  wsgi: string;
  /** A Redis dump to start from. */
  redisDump?: string;
  environment(root: string): Record<string, string | undefined>;
  /** Writes its configuration. What it keeps under `state` goes into snapshots. */
  configure(root: string, state: string, ports: Ports): Promise<void>;
}

/** One application's folder with its PostgreSQL and Redis running. */
export interface Instance {
  root: string;
  /** What a snapshot keeps: the database, uploaded files, and whatever else is written here. */
  state: string;
  databaseUrl: string;
  manage(args: string[], stdin?: string): Promise<string>;
  /** Starts the web server and returns its URL. */
  serve(port?: number): Promise<string>;
  /** Has another process stopped with the instance's own. */
  track(service: Service): void;
  /** Stops everything and copies `state` to a new folder. */
  saveTo(folder: string): Promise<void>;
  /** Stops everything and deletes the instance's folder. */
  stop(): Promise<void>;
}

/** Opens a private copy of `snapshot`, or a new cluster with no tables. */
export async function openInstance(
  application: Application,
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
    if (!snapshot) await createCluster(application.postgres, data, signal);
    if (application.redisDump) await copyFile(application.redisDump, join(root, REDIS_DUMP));
    const ports = {
      postgres: track(await startPostgres(application.postgres, data, join(root, 'postgres.log'), signal)),
      redis: track(await startRedis(application.redis, join(root, 'redis.log'), signal)),
    };
    await application.configure(root, state, ports);
    const env = application.environment(root);

    return {
      root,
      state,
      databaseUrl: `postgresql://${DATABASE_USER}@${LOOPBACK}:${ports.postgres}/${DATABASE_NAME}`,
      async manage(args, stdin = '') {
        const options = { cwd: root, env, input: stdin, cancelSignal: signal };
        return (await execa(join(application.venv, 'bin', application.command), args, options)).stdout;
      },
      async serve(port) {
        return `http://${LOOPBACK}:${track(await startGunicorn({ ...application, root, env }, signal, port))}`;
      },
      track,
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

/** The cache entry `name`: the result of running `change` on a copy of `base`. */
export function cachedSnapshot(
  task: Task,
  application: Application,
  name: string,
  base: string | undefined,
  change: (instance: Instance) => Promise<void>,
): Promise<string> {
  const build = async (folder: string): Promise<void> => {
    const instance = await openInstance(application, base, task.signal);
    try {
      await change(instance);
      await instance.saveTo(folder);
    } finally {
      await instance.stop();
    }
  };
  return cached(name, build, task.signal);
}

async function prepareFolders(root: string, state: string, snapshot?: string): Promise<void> {
  await (snapshot ? copyWithOwners(snapshot, state) : mkdir(state));
  // PostgreSQL's account passes through both.
  for (const folder of [root, state]) await chmod(folder, 0o711);
}

/** `fs.cp` would hand PostgreSQL's files to the current user. */
async function copyWithOwners(from: string, to: string): Promise<void> {
  await execa('cp', ['-Rp', from, to]);
}
