import { copyFile, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, digest } from '../../servers/cache.js';
import { cachedSnapshot, openInstance, type Programs } from '../../servers/instance.js';
import { fromJson } from '../../servers/python.js';
import { REDIS_DUMP } from '../../servers/redis.js';
import type { Task } from '../../servers/task.js';
import { CONSTRAINTS, SECRET_PREFIX, TOKENS } from '../known.js';
import { nautobotApplication } from './configuration.js';

export interface Installation extends Programs {
  version: string;
}

const SEED_PARENT = fileURLToPath(new URL('..', import.meta.url));
const SEED_FILES = ['network.py', 'other_types.py'];

const CREATE_ADMIN = `
from nautobot.users.models import Token, User
admin = User.objects.create(username='admin', is_superuser=True, is_staff=True)
Token.objects.create(user=admin, key='${TOKENS.admin}')`;

const SEED = `
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.stdin.read())
from django.db import transaction
from seed import network, other_types
with transaction.atomic():
    network.fill()
    other_types.fill(${fromJson({ tokens: TOKENS, constraints: CONSTRAINTS, secret_prefix: SECRET_PREFIX })})`;

const KEEP_OPENAPI = `
from django.test import Client
from django_redis import get_redis_connection
response = Client().get('/api/swagger/?format=json', HTTP_HOST='localhost', HTTP_AUTHORIZATION='Token ${TOKENS.admin}')
assert response.status_code == 200, response.status_code
redis = get_redis_connection()
for key in redis.keys():
    # The other entries describe the rows of this database.
    (redis.persist if b'openapi_schema' in key else redis.delete)(key)
redis.save()`;

/** A cached database with every table and no user. */
function migratedSnapshot(task: Task, installation: Installation): Promise<string> {
  return snapshot(task, installation, 'migrated', undefined, {
    message: 'Creating the database (several minutes, the first time only)',
    args: ['migrate', '--no-input'],
  });
}

/** A cached database that holds an administrator, and with `seed` the project's data set. */
export async function filledSnapshot(task: Task, installation: Installation, seed: boolean): Promise<string> {
  const script = seed ? CREATE_ADMIN + SEED : CREATE_ADMIN;
  const sources = await Promise.all(
    (seed ? SEED_FILES : []).map((name) => readFile(join(SEED_PARENT, 'seed', name), 'utf8')),
  );
  const name = `${seed ? 'seed' : 'empty'}-${digest([script, sources])}`;
  return snapshot(task, installation, name, await migratedSnapshot(task, installation), {
    message: seed ? 'Seeding' : 'Creating the administrator',
    args: ['shell', '--command', script],
    // Not in the script, so that every checkout shares the snapshot.
    stdin: SEED_PARENT,
  });
}

/**
 * A cached Redis dump that holds only the OpenAPI document. Nautobot takes about a minute to write the document, and then
 * keeps it in Redis. It lists no custom fields or relationships, so one serves every database of a release.
 */
export async function openApiDump(task: Task, installation: Installation): Promise<string> {
  const build = async (folder: string): Promise<void> => {
    const migrated = await migratedSnapshot(task, installation);
    task.log('Writing the OpenAPI document (a minute or two, the first time only)');
    const instance = await openInstance(nautobotApplication(installation), migrated, task.signal);
    try {
      await instance.manage(['shell', '--command', CREATE_ADMIN + KEEP_OPENAPI]);
      await mkdir(folder);
      await copyFile(join(instance.root, REDIS_DUMP), join(folder, REDIS_DUMP));
    } finally {
      await instance.stop();
    }
  };
  // One Redis may not read the dump of another.
  const name = `nautobot-${installation.version}-openapi-${digest(installation.redis)}`;
  return join(await cached(name, build, task.signal), REDIS_DUMP);
}

/** Snapshots are shared between starts, so they are made without any start's own settings. */
function snapshot(
  task: Task,
  installation: Installation,
  name: string,
  base: string | undefined,
  command: { message: string; args: string[]; stdin?: string },
): Promise<string> {
  const { version, postgres } = installation;
  const entry = `nautobot-${version}-database-${digest([postgres.bin, postgres.major])}-${name}`;
  return cachedSnapshot(task, nautobotApplication(installation), entry, base, async (instance) => {
    task.log(command.message);
    await instance.manage(command.args, command.stdin);
  });
}
