import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Application, Ports, Programs } from '../../servers/instance.js';
import { DATABASE_NAME, DATABASE_USER } from '../../servers/postgres.js';
import { fromJson } from '../../servers/python.js';
import { LOOPBACK } from '../../servers/service.js';

type Settings = Record<string, unknown>;

const CONFIGURATION_FILE = 'nautobot_config.py';
// Cached databases outlive a start, so this is constant. It guards only disposable test data.
const SECRET_KEY = 'not-a-secret-'.repeat(5);

export function nautobotApplication(programs: Programs, settings: Settings = {}): Application {
  return {
    ...programs,
    command: 'nautobot-server',
    wsgi: 'nautobot.core.wsgi',
    environment: (root) => nautobotEnvironment(root, process.env),
    configure: (root, state, ports) =>
      writeFile(
        join(root, CONFIGURATION_FILE),
        renderConfiguration(ports, { MEDIA_ROOT: join(state, 'media'), ...settings }),
      ),
  };
}

/** The text of nautobot_config.py. */
export function renderConfiguration(ports: Ports, settings: Settings): string {
  const redis = `redis://${LOOPBACK}:${ports.redis}`;
  const database = { NAME: DATABASE_NAME, USER: DATABASE_USER, HOST: LOOPBACK, PORT: ports.postgres };
  const values = {
    ALLOWED_HOSTS: [LOOPBACK, 'localhost'],
    DATABASES: { default: { ...database, ENGINE: 'django.db.backends.postgresql', CONN_MAX_AGE: 300 } },
    CACHES: { default: { BACKEND: 'django_redis.cache.RedisCache', LOCATION: `${redis}/1`, TIMEOUT: 300 } },
    // No worker reads this queue, so no job runs and no webhook is sent.
    CELERY_BROKER_URL: `${redis}/0`,
    SECRET_KEY,
    // Cached change history would otherwise expire.
    CHANGELOG_RETENTION: 0,
    ...settings,
    // Last, so that no caller makes a test server call out.
    METRICS_ENABLED: false,
    INSTALLATION_METRICS_ENABLED: false,
    RELEASE_CHECK_URL: '',
  };
  return ['import json', 'from nautobot.core.settings import *', `globals().update(${fromJson(values)})`, ''].join(
    '\n',
  );
}

/** Nautobot takes settings, telemetry among them, from the environment. Those of a developer's own are unset. */
export function nautobotEnvironment(root: string, inherited: NodeJS.ProcessEnv): Record<string, string | undefined> {
  const foreign = Object.keys(inherited).filter((name) => /^(NAUTOBOT_|OTEL_|DJANGO_|PYTHONPATH$)/.test(name));
  return {
    ...Object.fromEntries(foreign.map((name) => [name, undefined])),
    NAUTOBOT_ROOT: root,
    NAUTOBOT_CONFIG: join(root, CONFIGURATION_FILE),
  };
}
