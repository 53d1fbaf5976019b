import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../types/compiler.js';

/** What each package's source may import of ours. */
const DIRECTIONS = {
  'packages/catalog': /^$/,
  'packages/client': /^@netbox-ts\/catalog(\/|$)/,
  'packages/mcp': /^netbox-ts\/live$/,
  'packages/cli': /^(@netbox-ts\/codegen|netbox-ts\/(mcp|codegen|core\/public))$/,
  codegen: /^@netbox-ts\/(catalog|client)(\/|$)/,
};

function importsOf(folder) {
  const files = readdirSync(`${ROOT}${folder}/src`, { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  return files.flatMap((name) => {
    const file = join(folder, 'src', name);
    return ts
      .preProcessFile(readFileSync(ROOT + file, 'utf8'))
      .importedFiles.map(({ fileName }) => ({ file, from: fileName }));
  });
}

test.each(Object.entries(DIRECTIONS))('%s imports only what it may', (folder, allowed) => {
  const imports = importsOf(folder);
  expect(imports.length).toBeGreaterThan(0);
  const strays = imports.filter(({ file, from }) => {
    if (!from.startsWith('.')) return /^@?netbox-ts/.test(from) && !allowed.test(from);
    const target = join(dirname(file), from);
    return !target.startsWith(`${folder}/`) && target !== 'package.json';
  });
  expect(strays).toEqual([]);
});

test('the catalog does no I/O: it imports nothing but itself', () => {
  expect(importsOf('packages/catalog').filter(({ from }) => !from.startsWith('.'))).toEqual([]);
});
