import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../types/compiler.js';

/** What each package's source may import of ours. */
const DIRECTIONS = {
  'packages/catalog': /^$/,
  'packages/client': /^@netbox-ts\/catalog(\/|$)/,
  // The CLI is bundled apart, where a copy of the error class would break `instanceof`, so it takes only pure helpers.
  'packages/shared': /^(netbox-ts\/(live|core\/public)|@netbox-ts\/client\/base\/(records|nearest))$/,
  'packages/mcp':
    /^(netbox-ts\/live|@netbox-ts\/(shared\/.+|client\/(base\/(records|nearest)|instance\/shared-load)))$/,
  'packages/cli': /^(@netbox-ts\/(codegen|shared\/.+)|netbox-ts\/(mcp|codegen|live|core\/public))$/,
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

/** The client's folders from the top. Each imports only from those below it, so none can form a cycle. */
const LAYERS = ['methods', 'execute', 'plan', 'sources', 'instance', 'http', 'query', 'base'];
const CLIENT = 'packages/client/src/';

/** Each import between two files of the client, type imports included, as the folders that they lie in. */
const folderImports = importsOf('packages/client')
  .filter(({ from }) => from.startsWith('.'))
  .map(({ file, from }) => [file, join(dirname(file), from)].map((path) => dirname(path).slice(CLIENT.length)))
  .map(([from, to]) => ({ from, to }));

test("the client's folders import only downwards, and neither source imports the other", () => {
  const rank = (folder) => (folder === '' ? -1 : LAYERS.indexOf(folder.split('/')[0]));
  const sourceOf = (folder) => /^sources\/(\w+)/.exec(folder)?.[1];
  expect(folderImports.filter(({ from }) => from !== '' && rank(from) < 0)).toEqual([]);
  expect(folderImports.filter(({ from, to }) => rank(to) < rank(from))).toEqual([]);
  expect(
    folderImports.filter(({ from, to }) => sourceOf(from) && sourceOf(to) && sourceOf(from) !== sourceOf(to)),
  ).toEqual([]);
});

test('no two sibling folders of the client import each other, directly or through others', () => {
  // Each import counts between the two folders at which its paths part.
  const edges = folderImports.flatMap(({ from, to }) => {
    const [a, b] = [from.split('/'), to.split('/')];
    const at = a.findIndex((part, index) => part !== b[index]);
    return at >= 0 && b[at] && a[at] ? [[a, b].map((parts) => parts.slice(0, at + 1).join('/'))] : [];
  });
  expect(edges.length).toBeGreaterThan(0);
  const reaches = (from, goal, seen = new Set()) =>
    edges.some(([a, b]) => a === from && (b === goal || (!seen.has(b) && reaches(b, goal, seen.add(b)))));
  expect([...new Set(edges.filter(([a, b]) => reaches(b, a)).map((edge) => edge.join(' -> ')))]).toEqual([]);
});
