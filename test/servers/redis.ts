import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { LOOPBACK, type Service, startService } from './service.js';

/** Redis loads this file from the folder of its log, and writes it there only when told to `SAVE`. */
export const REDIS_DUMP = 'dump.rdb';

export function startRedis(program: string, logFile: string, signal: AbortSignal): Promise<Service> {
  return startService({
    program,
    args: (port) => ['--bind', LOOPBACK, '--port', String(port), '--save', ''],
    options: { cwd: dirname(logFile) },
    logFile,
    signal,
    isReady: async () => /ready to accept connections/i.test(await readFile(logFile, 'utf8')),
  });
}
