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
  'packages/shared':
    /^(netbox-ts\/(live|core\/public)|@netbox-ts\/(catalog\/remedy|client\/base\/(records|nearest|warnings)))$/,
  'packages/mcp': /^(netbox-ts\/live|@netbox-ts\/(shared\/.+|client\/base\/(records|nearest|shared-load)))$/,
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

/** The client's folders from the top. Each imports only from those below it. The files above them are the entry points. */
const LAYERS = ['backends', 'methods', 'engine', 'plan', 'query', 'http', 'base'];
const CLIENT = 'packages/client/src/';

/** Each import between two files of the client, those of types and those on demand included. */
const edges = importsOf('packages/client')
  .filter(({ from }) => from.startsWith('.'))
  .map(({ file, from }) => [file, join(dirname(file), from)].map((path) => path.slice(CLIENT.length, -'.ts'.length)));

test("the client's folders import only downwards, so only the entry points import a back end", () => {
  const rank = (file) => (file.includes('/') ? LAYERS.indexOf(file.split('/')[0]) : -1);
  expect(edges.filter(([from]) => from.includes('/') && rank(from) < 0)).toEqual([]);
  expect(edges.filter(([from, to]) => rank(to) < rank(from))).toEqual([]);
});

test('no back end imports another but for what they have in common, and neither the engine nor the planner imports the wire', () => {
  const backendOf = (file) => /^backends\/(\w+)/.exec(file)?.[1];
  expect(new Set(edges.map(([from]) => backendOf(from)))).toEqual(
    new Set([undefined, 'netbox', 'nautobot', 'memory', 'common']),
  );
  const crosses = ([from, to]) => backendOf(from) && ![undefined, 'common', backendOf(from)].includes(backendOf(to));
  expect(edges.filter(crosses)).toEqual([]);
  expect(edges.filter(([from, to]) => /^(engine|plan|query)\//.test(from) && to.startsWith('http/'))).toEqual([]);
});

test('no file of the client is in a circle of imports', () => {
  const reaches = (from, goal, seen = new Set()) =>
    edges.some(([a, b]) => a === from && (b === goal || (!seen.has(b) && reaches(b, goal, seen.add(b)))));
  expect(edges.length).toBeGreaterThan(0);
  expect(edges.filter(([a, b]) => reaches(b, a)).map((edge) => edge.join(' -> '))).toEqual([]);
});

test('the engine and the planner name no product, and none of its types', () => {
  const files = [...new Set(edges.flat())].filter((file) => /^(engine|plan)\//.test(file));
  const naming = (file) =>
    /NetBox(?!Error)|Nautobot|\b(dcim|ipam|core|extras)\.[a-z]/.test(
      readFileSync(`${ROOT}${CLIENT}${file}.ts`, 'utf8'),
    );
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter(naming)).toEqual([]);
});
