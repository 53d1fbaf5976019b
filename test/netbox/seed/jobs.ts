import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Server } from '../api.js';

const WAIT_MS = 5 * 60 * 1000;

/** Resolves once a worker has run every job that is due. */
export async function jobsFinished(server: Server): Promise<void> {
  const deadline = Date.now() + WAIT_MS;
  for (;;) {
    const { count } = await call<{ count: number }>(
      server,
      'GET',
      'api/core/jobs/?status=pending&status=running&limit=1',
    );
    if (count === 0) return;
    if (Date.now() > deadline) throw new Error(`NetBox's worker has left ${count} jobs unfinished for five minutes.`);
    await sleep(1000);
  }
}
