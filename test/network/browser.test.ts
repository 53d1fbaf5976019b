import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createContext, runInContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { slimTables } from '../../codegen/build/slim.js';
import { rewritten } from './faults.js';
import { proxied, TOKEN } from './harness.js';

/** What browsers and workers have in common; no process, Buffer or require. */
const WEB_GLOBALS = `AbortController AbortSignal DOMException Headers ReadableStream Request Response TextDecoder
  TextEncoder URL URLSearchParams clearTimeout fetch performance queueMicrotask setTimeout structuredClone`.split(
  /\s+/,
);

/** Bundles for a browser, which fails on any of Node's modules, and runs the result with only the web's globals. */
async function loadInBrowser(entry: string) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../../${entry}`, import.meta.url))],
    bundle: true,
    platform: 'browser',
    globalName: 'library',
    write: false,
    logLevel: 'silent',
  });
  const context = createContext(Object.fromEntries(WEB_GLOBALS.map((name) => [name, globalThis[name]])));
  return runInContext(`${outputFiles[0].text}; library`, context);
}

test.each([
  ['packages/client/src/core.ts', 'defineNetBox'],
  ['packages/client/src/live.ts', 'connect'],
])("%s loads without Node's built-in modules", async (entry, name) => {
  expect((await loadInBrowser(entry))[name]).toBeTypeOf('function');
});

test('there a client refuses a bad filter, sends a read, and says that ca needs Node', async () => {
  const { createClient } = await loadInBrowser('generated/v4.3/index.ts');
  const { proxy } = await proxied();
  const options = { url: proxy.url, token: TOKEN, schema: 'bundled' };
  const netbox = createClient(options);
  await expect(netbox.getAll('dcim.site', { filters: { id__in: [1] } })).rejects.toMatchObject({ code: 'refused' });
  proxy.inject(rewritten((echoed) => ({ ...echoed, id: 7 })));
  expect(await netbox.getById('dcim.site', 7)).toMatchObject({ url: '/api/dcim/sites/7/' });
  await expect(createClient({ ...options, verifyTls: false }).getById('dcim.site', 7)).rejects.toMatchObject({
    code: 'invalid_config',
    message: expect.stringContaining('need Node.js'),
  });
});

test('a page loads at most 96 KB gzipped before one count, and none of it reads by GraphQL', async () => {
  const contents = `import { createClient } from './generated/v4.3/index.ts'; await createClient().count('dcim.site');`;
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('../..', import.meta.url)) },
    bundle: true,
    plugins: [slimTables],
    minify: true,
    splitting: true,
    format: 'esm',
    platform: 'browser',
    outdir: 'unwritten',
    write: false,
    metafile: true,
  });
  const loaded = new Set(['unwritten/stdin.js']);
  for (const chunk of loaded) {
    for (const { path, kind } of metafile.outputs[chunk].imports) if (kind === 'import-statement') loaded.add(path);
  }
  const files = outputFiles.filter(({ path }) => loaded.has(`unwritten/${basename(path)}`));
  expect(files.length).toBe(loaded.size);
  expect(files.reduce((bytes, file) => bytes + gzipSync(file.contents).length, 0)).toBeLessThanOrEqual(96_000);
  const sources = [...loaded].flatMap((chunk) => Object.keys(metafile.outputs[chunk].inputs));
  expect(sources.filter((name) => /graphql\/rows\/|node_modules\/graphql\/|graphql-sdl/.test(name))).toEqual([]);
});
