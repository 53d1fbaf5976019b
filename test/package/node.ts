import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { cached } from '../netbox/server/cache.js';

/** The folder that holds `node` and `npm` of a major version: the running one, or one from conda-forge. */
export async function nodeFolder(major: number): Promise<string> {
  if (process.versions.node.startsWith(`${major}.`)) return dirname(process.execPath);
  const prefix = await cached(`conda-nodejs-${major}`, async (folder) => {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa('micromamba', ['create', '--yes', '--prefix', folder, ...channel, `nodejs=${major}`]);
  });
  return join(prefix, 'bin');
}
