import { join } from 'node:path';
import { netboxEnvironment } from './configuration.js';
import { LOOPBACK, type Service, startService } from './service.js';

export function startGunicorn(venv: string, root: string, signal: AbortSignal, port?: number): Promise<Service> {
  const flags = ['--workers=2', '--preload', '--timeout=300', '--graceful-timeout=3'];
  return startService({
    program: join(venv, 'bin', 'gunicorn'),
    port,
    // Instances would otherwise share one control socket in the home folder.
    args: (port) => ['netbox.wsgi', `--bind=${LOOPBACK}:${port}`, '--no-control-socket', ...flags],
    options: { cwd: root, env: netboxEnvironment(root) },
    logFile: join(root, 'netbox.log'),
    signal,
    isReady: (port) =>
      fetch(`http://${LOOPBACK}:${port}/api/`, { method: 'HEAD', redirect: 'manual', signal }).then(
        () => true,
        () => false,
      ),
  });
}
