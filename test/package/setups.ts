import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CLI, connectionTests } from './connections.js';
import { createProject, type Project } from './project.js';
import { bunProgram, nodeFolder } from './runtimes.js';
import { webTests } from './web.js';

const TSCONFIGS = {
  'that Next.js writes': {
    target: 'es2017',
    lib: ['dom', 'dom.iterable', 'esnext'],
    module: 'esnext',
    moduleResolution: 'bundler',
    strict: false,
    isolatedModules: true,
    skipLibCheck: true,
  },
  'of an older CommonJS project': {
    target: 'es2020',
    module: 'commonjs',
    moduleResolution: 'node10',
    esModuleInterop: true,
  },
  'for Node to strip the types': {
    module: 'nodenext',
    strict: true,
    strictNullChecks: false,
    erasableSyntaxOnly: true,
    verbatimModuleSyntax: true,
    noPropertyAccessFromIndexSignature: true,
    skipLibCheck: true,
  },
};

/** One installed package, in the runtimes and under the settings that users have. */
export function setupTests(tarball: string, folder: () => string): void {
  let project: Project;
  const installed = (): Project => project;

  beforeAll(async () => {
    const packages = [tarball, '@edge-runtime/vm@5.0.0', 'typescript@5.9.3', '@types/node@20'];
    project = await createProject(folder(), dirname(process.execPath), packages);
  });

  it('has docs that link only to what it holds', () => {
    const root = join(project.folder, 'node_modules/netbox-ts');
    const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
      (path) => path.endsWith('.md') && !path.startsWith('node_modules'),
    );
    const links = pages.flatMap((page) =>
      [...readFileSync(join(root, page), 'utf8').matchAll(/(?:\]\(|^\[[^\]]+\]: +)(?!\w+:)([^)#\s]+)/gm)].map(
        ([, path]) => ({ page, target: join(dirname(page), path) }),
      ),
    );
    expect(links).toContainEqual({ page: 'README.md', target: 'examples' });
    expect(links.filter(({ target }) => target.startsWith('..') || !existsSync(join(root, target)))).toEqual([]);
  });

  describe('with a generated folder', () => {
    beforeAll(() => project.run('netbox-ts', ['generate', '--from', '4.3', '--out', 'netbox']));

    it.each(Object.entries(TSCONFIGS))('compiles under a tsconfig %s', async (_, options) => {
      const config = { compilerOptions: { ...options, noEmit: true }, files: ['reads.ts', 'run.ts'] };
      writeFileSync(join(project.folder, 'tsconfig.json'), JSON.stringify(config));
      expect((await project.run('tsc', [])).all).toBe('');
    });
  });

  describe('without Node', () => webTests(installed, folder));

  describe.each([20, 26])('on Node %i', (major) => {
    let node: string;
    beforeAll(async () => {
      node = join(await nodeFolder(major), 'node');
    });

    connectionTests(installed, () => node, folder);

    it('runs a script in the sandbox', async () => {
      expect((await project.run(node, ['script.cjs', 'import'])).stdout).toBe('"sites: 0"');
    });
  });

  describe('on Bun', () => {
    let bun: string;
    beforeAll(async () => {
      bun = await bunProgram();
    });

    connectionTests(installed, () => bun, folder);

    it('refuses code mode, since an endless script could not be ended', async () => {
      const env = { NETBOX_URL: 'http://127.0.0.1:1', NETBOX_TOKEN: 'unused', MCP_CODE_MODE: 'true' };
      await expect(project.run(bun, [CLI, 'mcp'], env)).rejects.toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('MCP_CODE_MODE needs Node.js'),
      });
    });
  });

  it('names UTF-16 as the fault of a .env', async () => {
    const path = join(project.folder, '.env');
    writeFileSync(path, '\ufeffNETBOX_URL=http://127.0.0.1:1\r\n', 'utf16le');
    onTestFinished(() => rmSync(path));
    await expect(project.run('netbox-ts', ['count', 'dcim.site'])).rejects.toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/\.env: It is in UTF-16.* Save it as UTF-8/),
    });
  });
}
