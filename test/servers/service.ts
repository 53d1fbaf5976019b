import { closeSync, openSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import getPort from 'get-port';

export const LOOPBACK = '127.0.0.1';
const READY_TIMEOUT_MS = 5 * 60 * 1000;

export interface Service {
  port: number;
  stop(): Promise<void>;
}

interface ServiceSpec {
  program: string;
  /** Default: any free one. */
  port?: number;
  args(port: number): string[];
  options?: Pick<Options, 'cwd' | 'env' | 'uid' | 'gid' | 'killSignal'>;
  logFile: string;
  isReady(port: number): Promise<boolean>;
  signal: AbortSignal;
}

/** Runs a server and waits until it answers. It is killed if this process exits. */
export async function startService(spec: ServiceSpec): Promise<Service> {
  const port = await getPort({ host: LOOPBACK, port: spec.port });
  if (spec.port && port !== spec.port) throw new Error(`Port ${spec.port} is in use.`);
  const log = openSync(spec.logFile, 'a');
  const child = execa(spec.program, spec.args(port), {
    ...spec.options,
    // execa takes any open descriptor, but its types list only the first ten.
    stdio: ['ignore', log as 1, log as 2],
    forceKillAfterDelay: 60_000,
    reject: false,
  });
  closeSync(log);
  let running = true;
  const exited = child.then(() => {
    running = false;
  });
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };

  try {
    const deadline = Date.now() + READY_TIMEOUT_MS;
    while (!(await spec.isReady(port))) {
      if (!running || Date.now() > deadline) {
        const output = (await readFile(spec.logFile, 'utf8')).slice(-4000);
        throw new Error(`${spec.program} did not start:\n${output}`);
      }
      await sleep(200, undefined, { signal: spec.signal });
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { port, stop };
}
