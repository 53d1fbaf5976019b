import { openInstance } from '../servers/instance.js';
import { findPostgres, findRedis } from '../servers/programs.js';
import { createTask, type Task } from '../servers/task.js';
import { seedFingerprint } from './seed/fingerprint.js';
import { readMarker } from './seed/marker.js';
import { seedNetBox } from './seed/seed.js';
import { type Installation, netboxApplication, startWorker } from './server/application.js';
import type { Plugin } from './server/configuration.js';
import { emptySnapshot, readAdminToken, snapshot } from './server/snapshots.js';
import { installNetBox } from './server/virtualenv.js';

export type { Plugin };

export interface StartOptions {
  /** Whether it holds the project's data set. Default: true. */
  seed?: boolean;
  /** Default: any free one. */
  port?: number;
  plugins?: Plugin[];
  /** NetBox configuration parameters, such as `{ GRAPHQL_ENABLED: false }`. */
  settings?: Record<string, unknown>;
  /** Cancels the start, and stops whatever it had started. */
  signal?: AbortSignal;
  /** Told of each slow step. */
  log?: (message: string) => void;
}

export interface TestNetBox {
  url: string;
  /** An administrator's token. */
  token: string;
  /** The restricted user's token, when seeded. */
  restrictedToken: string | undefined;
  databaseUrl: string;
  /** Runs a Django management command, such as `['shell']` with a script, and returns its output. */
  manage(args: string[], stdin?: string): Promise<string>;
  /** Stops every process and discards the data. */
  stop(): Promise<void>;
}

/** Starts a disposable NetBox on loopback. Each call gets its own copy of a cached database. */
export async function startNetBox(options: StartOptions = {}): Promise<TestNetBox> {
  const { seed = true, plugins = [], settings = {} } = options;
  const task = createTask(options);
  const installation: Installation = {
    plugins,
    settings,
    postgres: await findPostgres(task),
    redis: await findRedis(task),
    venv: await installNetBox(
      task,
      plugins.map((plugin) => plugin.pip),
    ),
  };
  const empty = await emptySnapshot(task, installation);
  const source = seed ? await seededSnapshot(task, installation, empty) : empty;

  task.log('Starting NetBox');
  const instance = await openInstance(netboxApplication(installation), source, task.signal);
  try {
    const url = await instance.serve(options.port);
    const token = await readAdminToken(instance);
    const basePath = String(settings.BASE_PATH ?? '').replace(/^\/|\/$/g, '');
    const server = { url: basePath ? `${url}/${basePath}` : url, token };
    const restrictedToken = seed ? (await readMarker(server))?.restrictedToken : undefined;
    const { databaseUrl, manage, stop } = instance;
    return { ...server, restrictedToken, databaseUrl, manage, stop };
  } catch (error) {
    await instance.stop();
    throw error;
  }
}

async function seededSnapshot(task: Task, installation: Installation, empty: string): Promise<string> {
  return snapshot(task, installation, `seed-${await seedFingerprint()}`, empty, async (instance) => {
    task.log('Seeding');
    const work = async (): Promise<void> =>
      instance.track(await startWorker(installation.venv, instance.root, task.signal));
    await seedNetBox({ url: await instance.serve(), token: await readAdminToken(instance) }, work);
  });
}
