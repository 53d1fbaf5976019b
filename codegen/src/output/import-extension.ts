import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const NEEDS_NEXT = /"(dev)?dependencies"\s*:\s*\{[^}]*"next"\s*:/i;
const RESOLVES_AS_NODE = /"module(Resolution)?"\s*:\s*"node(next|16|18|20)"/i;

/**
 * How a module in `folder` must name the TypeScript files beside it. Node needs `.js`, and most bundlers take it.
 * Next.js looks for that very file, unless its project resolves modules as Node does.
 */
export function importExtensionFor(folder: string): '.js' | '' {
  const here = resolve(folder);
  const text = (name: string): string => (existsSync(join(here, name)) ? readFileSync(join(here, name), 'utf8') : '');
  const manifest = text('package.json');
  if (manifest === '') return dirname(here) === here ? '.js' : importExtensionFor(dirname(here));
  return NEEDS_NEXT.test(manifest) && !RESOLVES_AS_NODE.test(text('tsconfig.json')) ? '' : '.js';
}
