import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { catalog } from '../../generated/v4.3/catalog.js';
import { ROOT } from '../types/compiler.js';

const APPS = new Set(Object.keys(catalog.types).map((label) => label.split('.')[0]));
/** A type by its label or its endpoint. `z.core.x` and `netbox-ts/core/public` are neither. */
const LABEL = new RegExp(`(?<![\\w./])(${[...APPS].join('|')})[./][a-z]`);

function sourcesIn(folder) {
  const names = readdirSync(ROOT + folder, { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name));
  expect(names.length).toBeGreaterThan(0);
  return names.map((name) => ({ name, text: readFileSync(`${ROOT}${folder}/${name}`, 'utf8') }));
}

/** The text of each string and template, which is what a user can be shown. */
function literalsIn(node) {
  const found = ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) ? [node.text] : [];
  node.forEachChild((child) => void found.push(...literalsIn(child)));
  return found;
}

const FOLDERS = ['packages/mcp/src', 'packages/shared/src', 'packages/client/src/base'];

test.each(FOLDERS)('%s names no object type', (folder) => {
  const naming = sourcesIn(folder).filter(({ text }) => LABEL.test(text));
  expect(naming.map(({ name }) => name)).toEqual([]);
});

test.each(FOLDERS)('no message in %s spells out the name of a product', (folder) => {
  const literals = sourcesIn(folder).flatMap(({ name, text }) =>
    literalsIn(ts.createSourceFile(name, text, ts.ScriptTarget.Latest)),
  );
  expect(literals.length).toBeGreaterThan(0);
  expect(literals.filter((text) => /NetBox(?!Error)|Nautobot/.test(text))).toEqual([]);
});
