import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Application, Programs } from '../../servers/instance.js';
import { type Service, startService } from '../../servers/service.js';
import { type Customisation, netboxEnvironment, renderConfiguration } from './configuration.js';

export type Installation = Programs & Customisation;

export function netboxApplication({ plugins, settings, ...programs }: Installation): Application {
  return {
    ...programs,
    command: 'netbox',
    wsgi: 'netbox.wsgi',
    environment: netboxEnvironment,
    async configure(root, state, ports) {
      const kept = { MEDIA_ROOT: join(state, 'media'), SCRIPTS_ROOT: join(state, 'scripts') };
      const own = ['conf', 'reports', 'static'].map((name) => join(root, name));
      for (const folder of [...own, ...Object.values(kept)]) await mkdir(folder, { recursive: true });
      const configuration = renderConfiguration(ports, { plugins, settings: { ...kept, ...settings } });
      await writeFile(join(root, 'conf', 'configuration.py'), configuration);
    },
  };
}

/** Starts a worker for background jobs. */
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
