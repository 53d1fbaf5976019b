import { join } from 'node:path';
import { execa } from 'execa';
import { cached, digest } from '../../servers/cache.js';
import { findPython } from '../../servers/programs.js';
import type { Task } from '../../servers/task.js';

export const NETBOX_VERSION = '4.7.3';

const PRINT_REQUIREMENTS = `
from importlib.metadata import requires
print('\\n'.join(requires('netbox')))`;

/** A cached virtual environment that holds NetBox and the given pip requirements. */
export function installNetBox(task: Task, extras: string[]): Promise<string> {
  const build = async (folder: string): Promise<void> => {
    const systemPython = await findPython(task);
    task.log(`Installing NetBox ${[NETBOX_VERSION, ...extras].join(', ')}`);
    const options = { cancelSignal: task.signal };
    await execa(systemPython, ['-m', 'venv', folder], options);
    const python = join(folder, 'bin', 'python');
    const install = (args: string[]) => execa(python, ['-m', 'pip', 'install', ...args], options);

    await install(['--no-deps', `netbox==${NETBOX_VERSION}`]);
    const { stdout } = await execa(python, ['-c', PRINT_REQUIREMENTS], options);
    await install([...serverRequirements(stdout.split('\n')), ...extras]);
  };
  return cached(`venv-${NETBOX_VERSION}-${digest(extras)}`, build, task.signal);
}

/**
 * NetBox's requirements without its documentation tools, and with psycopg as a wheel:
 * the C build that it asks for needs a compiler, the libpq headers and a minute.
 */
export function serverRequirements(declared: string[]): string[] {
  return declared
    .filter((line) => !line.includes('extra ==') && !/^(mkdocs|zensical)/.test(line))
    .map((line) => line.replace('psycopg[c,', 'psycopg[binary,'));
}
