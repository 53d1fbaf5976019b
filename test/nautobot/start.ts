import { openInstance } from '../servers/instance.js';
import { findPostgres, findRedis } from '../servers/programs.js';
import { createTask, type Task } from '../servers/task.js';
import { TOKENS } from './known.js';
import { nautobotApplication } from './server/configuration.js';
import { filledSnapshot, type Installation, openApiDump } from './server/snapshots.js';
import { installNautobot, NAUTOBOT_VERSION } from './server/virtualenv.js';

export interface StartOptions extends Partial<Task> {
  /** Whether it holds the project's data set. Default: true. */
  seed?: boolean;
  /** Default: any free one. */
  port?: number;
  /** A release on PyPI, such as `2.4.44`. */
  version?: string;
  /** Nautobot's settings, such as `{ STRICT_FILTERING: false }`. */
  settings?: Record<string, unknown>;
}

export interface TestNautobot {
  url: string;
  /** An administrator's token. */
  token: string;
  databaseUrl: string;
  /** Runs a Django management command, such as `['shell', '--command', script]`, and returns its output. */
  manage(args: string[], stdin?: string): Promise<string>;
  /** Stops every process and discards the data. */
  stop(): Promise<void>;
}

/** Starts a disposable Nautobot on loopback. Each call gets its own copy of a cached database. */
export async function startNautobot(options: StartOptions = {}): Promise<TestNautobot> {
  const { seed = true, settings = {}, version = NAUTOBOT_VERSION } = options;
  const task = createTask(options);
  const installation: Installation = {
    version,
    postgres: await findPostgres(task),
    redis: await findRedis(task),
    venv: await installNautobot(task, version),
  };
  const source = await filledSnapshot(task, installation, seed);
  const redisDump = await openApiDump(task, installation);

  task.log('Starting Nautobot');
  const application = { ...nautobotApplication(installation, settings), redisDump };
  const { serve, databaseUrl, manage, stop } = await openInstance(application, source, task.signal);
  try {
    return { url: await serve(options.port), token: TOKENS.admin, databaseUrl, manage, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
