import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NetBoxError } from '@netbox-ts/client/errors/netbox-error';

/** Stands at the top of every file that we write. A file without it is the user's, and is never replaced or removed. */
export const MARK = 'Written by netbox-ts';
const MARK_WITHIN = 300;

/** Text by file name; `undefined` for a file that an earlier run may have written, and this one does not. */
export type Folder = Record<string, string | undefined>;

/** The files in `directory` that differ from `folder`. */
export async function staleFiles(directory: string, folder: Folder): Promise<string[]> {
  return (await differences(directory, folder)).map(({ name }) => name);
}

/** Brings `directory` up to date, and returns the names that changed. Nothing is replaced until all is written. */
export async function writeFolder(directory: string, folder: Folder): Promise<string[]> {
  const changes = await differences(directory, folder);
  const foreign = changes.filter((change) => change.foreign).map(({ name }) => name);
  if (foreign.length > 0) {
    throw new NetBoxError(
      'invalid_config',
      `${directory} holds ${foreign.join(', ')}, which netbox-ts did not write and will not replace. Choose another folder.`,
    );
  }
  const suffix = `${randomUUID()}.tmp`;
  const draft = (name: string): string => join(directory, `.${name}.${suffix}`);
  try {
    await mkdir(directory, { recursive: true });
    for (const { name, text } of changes) if (text !== undefined) await writeFile(draft(name), text);
    for (const { name, text } of changes) {
      await (text === undefined ? rm(join(directory, name)) : rename(draft(name), join(directory, name)));
    }
  } catch (error) {
    await Promise.allSettled(changes.map(({ name }) => rm(draft(name))));
    throw unusable(directory, error);
  }
  return changes.map(({ name }) => name);
}

interface Difference {
  name: string;
  text: string | undefined;
  foreign: boolean;
}

async function differences(directory: string, folder: Folder): Promise<Difference[]> {
  const found: Difference[] = [];
  for (const [name, text] of Object.entries(folder)) {
    const current = await readIfPresent(directory, name);
    const foreign = current !== undefined && !current.slice(0, MARK_WITHIN).includes(MARK);
    if (current !== text && !(foreign && text === undefined)) found.push({ name, text, foreign });
  }
  return found;
}

async function readIfPresent(directory: string, name: string): Promise<string | undefined> {
  try {
    // Git may have checked it out with Windows line ends, which makes it no staler.
    return (await readFile(join(directory, name), 'utf8')).replaceAll('\r\n', '\n');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw unusable(directory, error);
  }
}

function unusable(directory: string, error: unknown): NetBoxError {
  return new NetBoxError('invalid_config', `Cannot use ${directory} as the output folder: ${(error as Error).message}`);
}
