import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Catalog } from '@netbox-ts/catalog';
import { mapValues } from '@netbox-ts/client/base/records';
import type { Plugin } from 'esbuild';
import ts from 'typescript';

/** Only the tests and the docs read these keys of a quirk. */
const UNUSED_KEYS = ['about', 'proof'];
/** Under these effects the caller gets the right answer, so no message has the quirk's words either. */
const SILENT_EFFECT = /^\{\s*is: '(corrected|remedied|sorting|sortedByClient|field|multiplied|recounted|amended)'/;

/** Shrinks the two large tables that a page loads before its first read. Their sources stay fit for people to read. */
export const slimTables: Plugin = {
  name: 'slim-tables',
  setup(build) {
    build.onLoad({ filter: /generated[\\/](v[\d.]+|nautobot)[\\/]catalog\.ts$/ }, async ({ path }) => {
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
  const indexes = new Map<string, number>();
  const pack = (named: object): number[] => {
    let last = 0;
    return Object.entries(named).map((entry) => {
      const text = JSON.stringify(entry);
      const index = indexes.get(text) ?? indexes.size;
      indexes.set(text, index);
      // Neighbours mostly follow each other in the table too, so the steps between indexes compress well.
      const step = index - last;
      last = index;
      return step;
    });
  };
  const steps = (['fields', 'filters'] as const).flatMap((part) =>
    Object.values(catalog.types).map((type) => pack(type[part])),
  );
  const entries: unknown[][] = [...indexes.keys()].map((text) => JSON.parse(text));
  const types = mapValues(catalog.types, (type) => ({ ...type, fields: 0, filters: 0 }));
  // Text compresses best beside its like, so names, values and steps each have a list of their own.
  const [names, values] = [0, 1].map((side) => entries.map((entry) => entry[side]));
  const json = JSON.stringify([{ ...catalog, types }, names, values, steps]);
  return `const [catalog, names, values, steps] = JSON.parse(${JSON.stringify(json)});
for (const part of ['fields', 'filters']) {
  for (const type of Object.values(catalog.types)) {
    let index = 0;
    type[part] = Object.fromEntries(steps.shift().map((step) => [names[(index += step)], values[index]]));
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
    const parts = node.properties.filter(ts.isPropertyAssignment);
    const effect = parts.find((each) => nameOf(each) === 'effect')?.initializer.getText(file) ?? '';
    const unused = SILENT_EFFECT.test(effect) ? [...UNUSED_KEYS, 'id', 'reason', 'fix'] : UNUSED_KEYS;
    values.push(...parts.filter((each) => unused.includes(nameOf(each))).map(({ initializer }) => initializer));
  };
  visit(file);
  return values.reduceRight((text, { pos, end }) => `${text.slice(0, pos)} undefined${text.slice(end)}`, source);
}
