// Builds dist/ from the sources and from generated/.
import { rm } from 'node:fs/promises';
import { build, type Options } from 'tsup';
import { bundledVersions } from '../src/snapshot/bundled.js';
import { writeEsmDeclarations, writeVersionDeclarations } from './declarations.js';
import { collectBundled, writeNotices } from './notices.js';
import { slimTables } from './slim.js';

const sources = {
  core: 'packages/client/src/core.ts',
  public: 'packages/client/src/public.ts',
  'nautobot-core': 'packages/client/src/nautobot-core.ts',
  'nautobot-public': 'packages/client/src/nautobot-public.ts',
  live: 'packages/client/src/live.ts',
  testing: 'packages/client/src/testing.ts',
  'graphql-codegen': 'packages/client/src/graphql-codegen.ts',
  mcp: 'packages/mcp/src/index.ts',
  codegen: 'codegen/src/index.ts',
};
const versions = [...bundledVersions().map((version) => `v${version}`), 'nautobot'];
const entry = { ...sources, ...Object.fromEntries(versions.map((name) => [name, `generated/${name}/index.ts`])) };

const bundled = new Set<string>();
const common: Options = {
  config: false,
  silent: true,
  target: 'node20',
  removeNodeProtocol: false,
  esbuildPlugins: [collectBundled(bundled), slimTables],
};
// One build with splitting, so that every entry shares one NetBoxError.
const library: Options = { ...common, entry, splitting: true, external: ['#tools'] };

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({ ...library, format: 'esm' }),
  // These two have no CommonJS form.
  build({ ...library, format: 'cjs', shims: true, noExternal: ['ky', 'p-limit'] }),
  build({ ...common, entry: { cli: 'packages/cli/src/main.ts' }, format: 'esm', external: [/^netbox-ts\//] }),
  // A thread starts from a file, which both forms of the MCP server find beside themselves.
  build({ ...common, entry: { 'script-worker': 'packages/mcp/src/sandbox/worker.ts' }, format: 'esm' }),
  build({ ...common, entry: { tools: 'codegen/src/tools.ts' }, format: 'cjs', minify: true }),
  build({ ...common, entry: sources, format: 'cjs', dts: { only: true } }),
  ...versions.map(writeVersionDeclarations),
]);
await writeEsmDeclarations(Object.keys(entry));
await writeNotices(bundled, 'dist/THIRD-PARTY-NOTICES.txt');
