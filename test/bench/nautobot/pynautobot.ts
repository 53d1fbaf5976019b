import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Server } from '../../netbox/api.js';
import { cached } from '../../servers/cache.js';
import { findPython } from '../../servers/programs.js';
import type { Task } from '../../servers/task.js';

const VERSION = '3.2.0';

/**
 * The seconds that pynautobot takes for every interface in its fastest mode: threads, full pages, no depth and no lists.
 * It can neither choose fields nor count by one, so this one read stands for both.
 */
export async function pynautobotSeconds(task: Task, { url, token }: Server, expected: number): Promise<number> {
  const build = async (folder: string): Promise<void> => {
    task.log(`Installing pynautobot ${VERSION}`);
    await execa(await findPython(task), ['-m', 'venv', folder]);
    await execa(join(folder, 'bin', 'python'), ['-m', 'pip', 'install', `pynautobot==${VERSION}`]);
  };
  const python = join(await cached(`pynautobot-${VERSION}`, build, task.signal), 'bin', 'python');
  const script = fileURLToPath(new URL('pynautobot-read.py', import.meta.url));
  task.log('Reading with pynautobot');
  const { stdout } = await execa(python, [script], {
    input: JSON.stringify({ url, token }),
    cancelSignal: task.signal,
  });
  const { seconds, rows } = JSON.parse(stdout);
  if (rows !== expected) throw new Error(`pynautobot read ${rows} distinct rows of ${expected}.`);
  return seconds;
}
