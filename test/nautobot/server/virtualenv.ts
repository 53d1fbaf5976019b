import { join } from 'node:path';
import { execa } from 'execa';
import { cached } from '../../servers/cache.js';
import { findPython } from '../../servers/programs.js';
import type { Task } from '../../servers/task.js';

export const NAUTOBOT_VERSION = '3.3.0';

/** A cached virtual environment that holds this release of Nautobot, and gunicorn. */
export async function installNautobot(task: Task, version: string): Promise<string> {
  // It becomes part of a folder's name.
  if (!/^\d+\.\d+\.\d+$/.test(version))
    throw new Error(`Name a release of Nautobot in full, such as ${NAUTOBOT_VERSION}.`);
  const build = async (folder: string): Promise<void> => {
    const python = await findPython(task, version.startsWith('2.') ? 12 : 14);
    task.log(`Installing Nautobot ${version}`);
    const options = { cancelSignal: task.signal };
    await execa(python, ['-m', 'venv', folder], options);
    await execa(join(folder, 'bin', 'python'), ['-m', 'pip', 'install', `nautobot==${version}`, 'gunicorn'], options);
  };
  return cached(`nautobot-${version}-venv`, build, task.signal);
}
