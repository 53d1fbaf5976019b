import type { Ports } from '../../servers/instance.js';
import { DATABASE_NAME, DATABASE_USER } from '../../servers/postgres.js';
import { fromJson } from '../../servers/python.js';
import { LOOPBACK } from '../../servers/service.js';

export interface Plugin {
  /** A pip requirement, such as `netbox-plugin-dns==1.5.0`. */
  pip: string;
  /** Its name in `PLUGINS`. */
  module: string;
  /** Python appended to configuration.py, for settings that are not plain data. */
  configuration?: string;
}

export interface Customisation {
  plugins: Plugin[];
  settings: Record<string, unknown>;
}

// Cached databases outlive a start, so these are constant. They guard only disposable test data.
const SECRET_KEY = 'not-a-secret-'.repeat(5);
const TOKEN_PEPPER = 'not-a-pepper-'.repeat(5);

/** The text of configuration.py. */
export function renderConfiguration(ports: Ports, { plugins, settings }: Customisation): string {
  const redis = { HOST: LOOPBACK, PORT: ports.redis };
  const database = { NAME: DATABASE_NAME, USER: DATABASE_USER, HOST: LOOPBACK, PORT: ports.postgres };
  const values = {
    ALLOWED_HOSTS: [LOOPBACK, 'localhost'],
    DATABASES: { default: { ...database, ENGINE: 'django.db.backends.postgresql', CONN_MAX_AGE: 300 } },
    REDIS: { tasks: { ...redis, DATABASE: 0 }, caching: { ...redis, DATABASE: 1 } },
    SECRET_KEY,
    PLUGINS: plugins.map((plugin) => plugin.module),
    // Cached change history would otherwise expire.
    CHANGELOG_RETENTION: 0,
    JOB_RETENTION: 0,
    ...settings,
    // Last, so that no caller makes a test server call out.
    ISOLATED_DEPLOYMENT: true,
    CENSUS_REPORTING_ENABLED: false,
    RELEASE_CHECK_URL: null,
  };
  return [
    'import json',
    `API_TOKEN_PEPPERS = {1: '${TOKEN_PEPPER}'}`,
    `globals().update(${fromJson(values)})`,
    ...plugins.flatMap((plugin) => plugin.configuration ?? []),
    '',
  ].join('\n');
}

/** Unsets what could point these processes at the configuration of a developer's own NetBox. */
export function netboxEnvironment(root: string): Record<string, string | undefined> {
  return {
    NETBOX_ROOT: root,
    NETBOX_CONFIGURATION: undefined,
    DJANGO_SETTINGS_MODULE: undefined,
    PYTHONPATH: undefined,
  };
}
