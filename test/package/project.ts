import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export type Project = Awaited<ReturnType<typeof createProject>>;

/** npm may need these, but the tests' own servers are on loopback, and the tests choose the proxy. */
const PROXY_VARIABLE = /^(https?|all|no)_proxy$/i;

/** A user's empty project outside the checkout, with the files of `consumer/` and `packages` installed. */
export async function createProject(folder: string, nodeFolder: string, packages: string[]) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(NETBOX_|NODE_PATH|VITEST)/.test(name));
  const paths = (process.env.PATH ?? '').split(delimiter).filter((path) => !path.startsWith(ROOT));
  const env = {
    ...Object.fromEntries(inherited.filter(([name]) => !PROXY_VARIABLE.test(name))),
    PATH: [join(folder, 'node_modules/.bin'), nodeFolder, ...paths].join(delimiter),
    // `npm run --silent` would otherwise hide the warnings that the tests look for.
    npm_config_loglevel: 'notice',
  } as Record<string, string>;
  const run = (program: string, args: string[], more: Record<string, string> = {}) =>
    execa(program, args, { cwd: folder, env: { ...env, ...more }, extendEnv: false, all: true });

  cpSync(new URL('consumer', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'consumer', private: true, type: 'module' }));
  const { all } = await run('npm', ['install', '--no-audit', '--no-fund', ...packages], {
    ...Object.fromEntries(inherited.filter(([name]) => PROXY_VARIABLE.test(name))),
    npm_config_allow_git: 'all',
  });
  return { folder, env, run, installLog: all ?? '' };
}

/** A repository that holds the checkout as it stands, committed or not. */
export async function commitCopy(folder: string): Promise<string> {
  const ignored = ['.git', '.env', 'node_modules', 'dist', 'generated'];
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !ignored.includes(basename(path)) });
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd: folder });
  await git('init');
  await git('add', '--all');
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Copy');
  return `git+file://${folder}`;
}

/** The files that a process loaded, from the coverage that V8 wrote into `folder`. */
export function loadedFiles(folder: string): string[] {
  const reports = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  const urls: string[] = reports.flatMap(({ result }) => result.map(({ url }: { url: string }) => url));
  return urls.filter((url) => url.includes('/node_modules/')).map((url) => fileURLToPath(url));
}
