import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { cached } from '../servers/cache.js';

/** The folder that holds `node` and `npm` of a major version: the running one, or one from conda-forge. */
export async function nodeFolder(major: number): Promise<string> {
  if (process.versions.node.startsWith(`${major}.`)) return dirname(process.execPath);
  const prefix = await cached(`conda-nodejs-${major}`, async (folder) => {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await execa('micromamba', ['create', '--yes', '--prefix', folder, ...channel, `nodejs=${major}`]);
  });
  return join(prefix, 'bin');
}

const BUN = '1.5.0';

/** The path of Bun, from its makers' npm package for this platform, which needs no install script. */
export async function bunProgram(): Promise<string> {
  const name = `@oven/bun-${process.platform}-${process.arch === 'arm64' ? 'aarch64' : process.arch}`;
  const prefix = await cached(`npm-bun-${BUN}`, async (folder) => {
    await execa('npm', ['install', '--no-audit', '--no-fund', '--prefix', folder, `${name}@${BUN}`]);
  });
  return join(prefix, 'node_modules', name, 'bin/bun');
}
