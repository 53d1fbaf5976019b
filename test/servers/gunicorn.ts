import { join } from 'node:path';
import { LOOPBACK, type Service, startService } from './service.js';

interface WebServer {
  venv: string;
  /** The Python module with the WSGI application. */
  wsgi: string;
  root: string;
  env: Record<string, string | undefined>;
}

export function startGunicorn(
  { venv, wsgi, root, env }: WebServer,
  signal: AbortSignal,
  port?: number,
): Promise<Service> {
  const flags = ['--workers=2', '--preload', '--timeout=300', '--graceful-timeout=3'];
  return startService({
    program: join(venv, 'bin', 'gunicorn'),
    port,
    // Instances would otherwise share one control socket in the home folder.
    args: (port) => [wsgi, `--bind=${LOOPBACK}:${port}`, '--no-control-socket', ...flags],
    options: { cwd: root, env },
    logFile: join(root, 'web.log'),
    signal,
    isReady: (port) =>
      fetch(`http://${LOOPBACK}:${port}/api/`, { method: 'HEAD', redirect: 'manual', signal }).then(
        () => true,
        () => false,
      ),
  });
}
