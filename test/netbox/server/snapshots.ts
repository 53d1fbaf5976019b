import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../../servers/cache.js';
import { cachedSnapshot, type Instance } from '../../servers/instance.js';
import type { Task } from '../../servers/task.js';
import { type Installation, netboxApplication } from './application.js';
import { installNetBox, NETBOX_VERSION } from './virtualenv.js';

const TOKEN_FILE = 'token';

const CREATE_ADMIN = `
from users.models import Token, User
admin = User.objects.create_user('admin', is_superuser=True)
token = Token(user=admin, description='Test administrator')
token.save()
print(f'nbt_{token.key}.{token.token}')`;

export function readAdminToken(instance: Instance): Promise<string> {
  return readFile(join(instance.state, TOKEN_FILE), 'utf8');
}

/** A cached, migrated database that holds an administrator and nothing else. */
export async function emptySnapshot(task: Task, installation: Installation): Promise<string> {
  if (installation.plugins.length === 0) {
    return snapshot(task, installation, 'empty', undefined, async (instance) => {
      task.log('Creating the database (several minutes, the first time only)');
      await instance.manage(['migrate', '--no-input']);
      const output = await instance.manage(['shell', '--no-imports', '--command', CREATE_ADMIN]);
      await writeFile(join(instance.state, TOKEN_FILE), output.split('\n').at(-1) ?? '');
    });
  }
  // Plugins migrate on top of the plain database, which saves repeating NetBox's own migrations.
  const plain = { ...installation, plugins: [], settings: {}, venv: await installNetBox(task, []) };
  return snapshot(task, installation, 'empty', await emptySnapshot(task, plain), async (instance) => {
    task.log("Running the plugins' migrations");
    await instance.manage(['migrate', '--no-input']);
  });
}

/** The cached result of running `change` on a copy of `base`. */
export function snapshot(
  task: Task,
  installation: Installation,
  name: string,
  base: string | undefined,
  change: (instance: Instance) => Promise<void>,
): Promise<string> {
  const { plugins, postgres, settings } = installation;
  // Snapshots are shared between starts, so a start's own settings must not shape them.
  const shared = plugins.length > 0 ? { PLUGINS_CONFIG: settings.PLUGINS_CONFIG } : {};
  const key = digest([plugins, shared, postgres.bin, postgres.major]);
  const application = netboxApplication({ ...installation, settings: shared });
  return cachedSnapshot(task, application, `database-${NETBOX_VERSION}-${key}-${name}`, base, change);
}
