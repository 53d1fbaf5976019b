import ts from 'typescript';
import { expect, test } from 'vitest';
import { programOf, ROOT } from '../types/compiler.js';

const ENTRIES = {
  'netbox-ts, netbox-ts/v4.x, a generated folder': 'generated/v4.3/index.ts',
  'netbox-ts/live': 'packages/client/src/live.ts',
  'netbox-ts/testing': 'packages/client/src/testing.ts',
  'netbox-ts/core': 'packages/client/src/core.ts',
  'netbox-ts/core/public': 'packages/client/src/public.ts',
  'netbox-ts/core/nautobot': 'packages/client/src/nautobot-core.ts',
  'netbox-ts/core/nautobot/public': 'packages/client/src/nautobot-public.ts',
  'netbox-ts/graphql-codegen': 'packages/client/src/graphql-codegen.ts',
  'netbox-ts/codegen': 'codegen/src/index.ts',
  'netbox-ts/mcp': 'packages/mcp/src/index.ts',
};

const program = programOf(Object.values(ENTRIES).map((path) => ROOT + path));
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });
const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsOf = (path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ROOT + path)));
// Generated rows and filters follow the snapshots in schemas/, which are reviewed there.
const isOurs = (node) =>
  /^(packages|codegen|generated\/v4\.3\/index)/.test(node.getSourceFile().fileName.replace(ROOT, ''));

/** A declaration without its implementation. */
function outline(node) {
  const text = printer.printNode(
    ts.EmitHint.Unspecified,
    ts.isVariableDeclaration(node) ? node.parent.parent : node,
    node.getSourceFile(),
  );
  return ts
    .transpileDeclaration(text.replace(/^(export )?/, 'export '), {})
    .outputText.replace(/^export (declare )?/, '')
    .trim();
}

/** The declarations of `symbols`, and of each type of ours that they mention. */
function reachable(symbols) {
  const found = new Set();
  const visit = (node) => {
    if (ts.isBlock(node) || node.parent.initializer === node) return;
    const name = ts.isTypeReferenceNode(node)
      ? node.typeName
      : ts.isExpressionWithTypeArguments(node) && node.expression;
    if (name) add(checker.getSymbolAtLocation(name));
    node.forEachChild(visit);
  };
  const add = (symbol) => {
    for (const node of (symbol && resolved(symbol).declarations) ?? []) {
      if (found.has(node) || !isOurs(node) || ts.isTypeParameterDeclaration(node)) continue;
      found.add(node);
      node.forEachChild(visit);
    }
  };
  symbols.forEach(add);
  return [...found].sort((a, b) => a.name.text.localeCompare(b.name.text, 'en'));
}

test('the public surface is as reported (npm run docs rewrites the report)', async () => {
  const lists = Object.entries(ENTRIES).map(
    ([entry, path]) =>
      `// ${entry}\n${exportsOf(path)
        .map(({ name }) => `//   ${name}\n`)
        .sort()
        .join('')}`,
  );
  const declarations = reachable(Object.values(ENTRIES).flatMap(exportsOf)).map(outline);
  expect(declarations.filter((text) => /\bany\b/.test(text.replace(/'[^']*'|`[^`]*`/g, '')))).toEqual([]);
  await expect(`${lists.join('\n')}\n${declarations.join('\n\n')}\n`).toMatchFileSnapshot('public-surface.txt');
});

test.each(Object.entries(ENTRIES))('every export of %s has a doc comment', (_, path) => {
  const isDocumented = (symbol) =>
    resolved(symbol).getDocumentationComment(checker).length > 0 ||
    symbol.declarations.some((node) => /^\s*\/\*\*/.test(node.parent.getFullText()));
  expect(
    exportsOf(path)
      .filter((symbol) => !isDocumented(symbol))
      .map(({ name }) => name),
  ).toEqual([]);
});
