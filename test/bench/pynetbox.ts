import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compareVersions } from '@netbox-ts/catalog';
import { execa } from 'execa';
import { cached } from '../servers/cache.js';
import { findPython } from '../servers/programs.js';
import type { Task } from '../servers/task.js';
import type { Contender } from './measure.js';
import type { BenchNetBox } from './netbox/open.js';

const PYNETBOX_VERSION = '7.8.0';
/** The mode that is fastest where NetBox's time for each row outweighs all else. */
export const BY_ID = 'pynetbox, threads, ordering=id';

export interface PynetboxRead {
  endpoint: string;
  fields?: readonly string[];
  filters?: Record<string, string>;
  ordering?: string;
  rows: number;
}

/** The same reads, one after the other, in each mode that can be pynetbox's fastest; one page after another by offset never is. */
export async function pynetboxModes(
  task: Task,
  { url, token, version }: BenchNetBox,
  reads: readonly PynetboxRead[],
): Promise<Record<string, Contender>> {
  const python = join(await install(task), 'bin', 'python');
  const script = fileURLToPath(new URL('pynetbox-read.py', import.meta.url));
  const mode =
    (options: object, query: object = {}): Contender =>
    async () => {
      let seconds = 0;
      for (const { endpoint, fields, filters, ordering, rows } of reads) {
        const job = {
          url,
          token,
          endpoint,
          options,
          query: { fields: fields?.join(','), ...filters, ...query, ...(ordering && { ordering: `${ordering},id` }) },
        };
        const { stdout } = await execa(python, [script], { input: JSON.stringify(job), cancelSignal: task.signal });
        const result = JSON.parse(stdout);
        if (result.rows !== rows) throw new Error(`pynetbox read ${result.rows} distinct rows of ${rows}.`);
        seconds += result.seconds;
      }
      return seconds;
    };
  return {
    'pynetbox, threads': mode({ threading: true }),
    [BY_ID]: mode({ threading: true }, { ordering: 'id' }),
    ...(compareVersions(version, '4.6') >= 0 ? { 'pynetbox, cursor': mode({ pagination: 'cursor' }) } : {}),
  };
}

/** The seconds that pynetbox takes to trace these interfaces, one after the other. */
export async function pynetboxTraces(task: Task, { url, token }: BenchNetBox, ids: readonly number[]): Promise<number> {
  const script = fileURLToPath(new URL('pynetbox-trace.py', import.meta.url));
  const options = { input: JSON.stringify({ url, token, ids }), cancelSignal: task.signal };
  return Number((await execa(join(await install(task), 'bin', 'python'), [script], options)).stdout);
}

function install(task: Task): Promise<string> {
  const build = async (folder: string): Promise<void> => {
    task.log(`Installing pynetbox ${PYNETBOX_VERSION}`);
    await execa(await findPython(task), ['-m', 'venv', folder]);
    await execa(join(folder, 'bin', 'python'), ['-m', 'pip', 'install', `pynetbox==${PYNETBOX_VERSION}`]);
  };
  return cached(`pynetbox-${PYNETBOX_VERSION}`, build, task.signal);
}
