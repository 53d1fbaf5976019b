import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { cached } from './cache.js';
import type { Task } from './task.js';

/** The account that a program runs as; empty for our own. */
export type Account = { uid?: number; gid?: number };

interface Requirement {
  description: string;
  /** Names to look for on PATH. The last is also its name in the conda-forge package. */
  commands: [...string[], string];
  condaPackage: string;
  /** Runs the candidate, since a name on PATH may be a version manager's dead shim. */
  works(path: string): Promise<boolean>;
}

/** Python 3.12, or a later one up to 3.`newestMinor`. */
export function findPython(task: Task, newestMinor = 14): Promise<string> {
  const check = `import ensurepip, ssl, sys; sys.exit(not (3, 12) <= sys.version_info[:2] <= (3, ${newestMinor}))`;
  return find(task, {
    description: newestMinor > 12 ? `Python 3.12 to 3.${newestMinor}` : 'Python 3.12',
    commands: ['python3.12', 'python3.13', 'python3.14', 'python3'],
    condaPackage: 'python=3.12',
    works: async (path) => !(await execa(path, ['-c', check], { reject: false })).failed,
  });
}

export function findRedis(task: Task): Promise<string> {
  return find(task, {
    description: 'Redis 6 or later',
    commands: ['redis-server'],
    condaPackage: 'redis-server',
    works: async (path) => (await majorVersion(path)) >= 6,
  });
}

export interface Postgres {
  bin: string;
  major: number;
  account: Account;
}

export async function findPostgres(task: Task): Promise<Postgres> {
  const account = await unprivilegedAccount();
  const path = await find(task, {
    description: 'PostgreSQL 15 or later',
    commands: ['postgres'],
    condaPackage: 'postgresql=17',
    works: async (candidate) => (await majorVersion(candidate, account)) >= 15,
  });
  // Its sibling programs need not be on PATH.
  return { bin: dirname(await realpath(path)), major: await majorVersion(path, account), account };
}

async function find(task: Task, requirement: Requirement): Promise<string> {
  const { description, commands, condaPackage } = requirement;
  for (const command of commands) {
    for (const path of (await which(command, { all: true, nothrow: true })) ?? []) {
      if (await requirement.works(path)) return path;
    }
  }
  const install = async (prefix: string): Promise<void> => {
    if (!(await which('micromamba', { nothrow: true }))) {
      throw new Error(
        `A test server needs ${description} (${commands.join(' or ')}) on PATH, or micromamba to install it.`,
      );
    }
    task.log(`Installing ${description} with micromamba`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa('micromamba', ['create', '--yes', '--prefix', prefix, ...channel, condaPackage], {
      cancelSignal: task.signal,
    });
  };
  const prefix = await cached(`conda-${condaPackage.replace('=', '-')}`, install, task.signal);
  return join(prefix, 'bin', commands.at(-1) ?? commands[0]);
}

async function majorVersion(path: string, account: Account = {}): Promise<number> {
  const { stdout } = await execa(path, ['--version'], { ...account, cwd: '/', reject: false });
  return Number(/\d+/.exec(stdout ?? '')?.[0] ?? 0);
}

/** PostgreSQL refuses to run as root. */
async function unprivilegedAccount(): Promise<Account> {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = await Promise.all([execa('id', ['-u', 'nobody']), execa('id', ['-g', 'nobody'])]);
  return { uid: Number(uid.stdout), gid: Number(gid.stdout) };
}
