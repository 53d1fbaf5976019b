import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { netboxEnvironment } from './configuration.js';
import { type Service, startService } from './service.js';

export function startWorker(venv: string, root: string, signal: AbortSignal): Promise<Service> {
  const logFile = join(root, 'worker.log');
  return startService({
    program: join(venv, 'bin', 'netbox'),
    args: () => ['rqworker'],
    options: { cwd: root, env: { ...netboxEnvironment(root), PYTHONUNBUFFERED: '1' } },
    logFile,
    signal,
    isReady: async () => (await readFile(logFile, 'utf8')).includes('Listening on'),
  });
}
