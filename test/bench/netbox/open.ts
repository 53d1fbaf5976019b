import { readStatus, type Server } from '../../netbox/api.js';
import { startNetBox } from '../../netbox/start.js';
import { chosenServer, readDotenv } from '../../netbox/target.js';
import type { Task } from '../../servers/task.js';
import { seedBenchmark } from './seed.js';

export interface BenchNetBox extends Server {
  version: string;
  databaseUrl: string | undefined;
  stop(): Promise<void>;
}

/** The NetBox that NETBOX_BENCH_URL names, else a new one, with the benchmark's rows in it. */
export async function openNetBox(task: Task): Promise<BenchNetBox> {
  const chosen = chosenServer(process.env, readDotenv(), 'NETBOX_BENCH');
  const { url, token, databaseUrl, stop } = chosen
    ? { ...chosen, databaseUrl: process.env.NETBOX_BENCH_DATABASE_URL, stop: async () => {} }
    : await startNetBox({ ...task, seed: false });
  try {
    await seedBenchmark(task, { url, token }, databaseUrl);
    return { url, token, databaseUrl, stop, version: (await readStatus({ url, token })).version };
  } catch (error) {
    await stop();
    throw error;
  }
}
