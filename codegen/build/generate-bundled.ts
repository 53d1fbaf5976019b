// Writes a folder in generated/ for each snapshot in schemas/, or for those that the arguments name, unless nothing that
// it is made from has changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

function filesIn(folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.test)\.(ts|json|graphql)$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function fingerprint(files: string[]): string {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest('hex');
}

const generator = fingerprint([
  ...filesIn('codegen/src'),
  ...filesIn('packages/catalog/src'),
  'packages/client/src/backends/netbox/graphql/scalars.ts',
  'package-lock.json',
]);

const named = process.argv.slice(2);
for (const version of named.length > 0 ? named : readdirSync(join(root, 'schemas'))) {
  if (!/^(\d+\.\d+|nautobot)$/.test(version)) continue;
  const name = version.replace(/^(?=\d)/, 'v');
  const out = join(root, 'generated', name);
  const stamp = join(out, '.inputs');
  const inputs = generator + fingerprint(filesIn(`schemas/${version}`));
  if (existsSync(stamp) && existsSync(join(out, 'index.ts')) && readFileSync(stamp, 'utf8') === inputs) continue;
  const { generate } = await import('../src/generate.js');
  const { product, objectTypes, netboxVersion } = await generate({ from: join(root, 'schemas', version), out });
  writeFileSync(stamp, inputs);
  console.error(`generated/${name}: ${objectTypes.length} object types of ${product} ${netboxVersion}`);
}
