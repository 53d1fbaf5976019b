import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Catalog, CatalogType } from '@netbox-ts/catalog';
import type { Plugin } from 'esbuild';
import ts from 'typescript';

/** Only the tests and the docs read these keys of a quirk. */
const UNUSED_KEYS = new Set(['about', 'proof']);

/** Shrinks the two large tables that a page loads before its first read. Their sources stay fit for people to read. */
export const slimTables: Plugin = {
  name: 'slim-tables',
  setup(build) {
    build.onLoad({ filter: /generated[\\/]v[\d.]+[\\/]catalog\.ts$/ }, async ({ path }) => {
      const { catalog } = await import(pathToFileURL(path).href);
      return { contents: packedModule(catalog), loader: 'js' };
    });
    build.onLoad({ filter: /catalog[\\/]src[\\/]quirks[\\/][\w-]+\.ts$/ }, async ({ path }) => ({
      contents: withoutProofs(await readFile(path, 'utf8')),
      loader: 'ts',
    }));
  },
};

/** A module that exports an equal catalog. Most fields and filters recur in many types, and each is written once. */
export function packedModule(catalog: Catalog): string {
  const entries = new Map<string, number>();
  const pack = (named: CatalogType['fields'] | CatalogType['filters']): number[] => {
    let last = 0;
    return Object.entries(named).map((entry) => {
      const text = JSON.stringify(entry);
      const index = entries.get(text) ?? entries.size;
      entries.set(text, index);
      // Neighbours mostly follow each other in the table too, so the steps between indexes compress well.
      const step = index - last;
      last = index;
      return step;
    });
  };
  const types = Object.entries(catalog.types).map(([label, type]) => [
    label,
    { ...type, fields: pack(type.fields), filters: pack(type.filters) },
  ]);
  const json = `[${JSON.stringify({ ...catalog, types: Object.fromEntries(types) })},[${[...entries.keys()]}]]`;
  return `const [catalog, entries] = JSON.parse(${JSON.stringify(json)});
for (const type of Object.values(catalog.types)) {
  for (const part of ['fields', 'filters']) {
    let index = 0;
    type[part] = Object.fromEntries(type[part].map((step) => entries[(index += step)]));
  }
}
export { catalog };
`;
}

export function withoutProofs(source: string): string {
  const file = ts.createSourceFile('quirks.ts', source, ts.ScriptTarget.Latest);
  const nameOf = ({ name }: ts.ObjectLiteralElementLike): string => (name && ts.isIdentifier(name) ? name.text : '');
  const values: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (!ts.isObjectLiteralExpression(node) || !node.properties.some((each) => nameOf(each) === 'about')) {
      ts.forEachChild(node, visit);
      return;
    }
    for (const each of node.properties) {
      if (ts.isPropertyAssignment(each) && UNUSED_KEYS.has(nameOf(each))) values.push(each.initializer);
    }
  };
  visit(file);
  return values.reduceRight((text, { pos, end }) => `${text.slice(0, pos)} undefined${text.slice(end)}`, source);
}
