import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createClient } from 'netbox-ts';
import { expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from '../types/compiler.js';

const pages = ['README.md', ...readdirSync(`${ROOT}docs`).map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(ROOT + page, 'utf8');

test('every TypeScript sample compiles', () => {
  const samples = new Map(
    pages.flatMap((page) =>
      [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index, [[, first]]) => [
        `${ROOT}examples/${page.replace(/\W/g, '-')}-${index}.ts`,
        // Each recipe goes on from the first sample of its page.
        `${page === 'docs/recipes.md' && index > 0 ? first : ''}${code}\nexport {};`,
      ]),
    ),
  );
  expect(samples.size).toBeGreaterThan(10);
  const program = programOf([], samples);
  expect(
    [...samples.keys()].flatMap((path) => errorsIn(program, path).map(({ message }) => `${path}: ${message}`)),
  ).toEqual([]);
});

test('every method of the client has an example, and it compiles', () => {
  const source = ['methods/types/client.ts', 'methods/types/graphql.ts']
    .map((file) => textOf(`packages/client/src/${file}`))
    .join('');
  const examples = [...source.matchAll(/@example\n(.*?)\*\/\n {2}(\w+)/gs)];
  const methods = Object.keys(createClient({ url: 'http://netbox.test', token: 't' }));
  expect(examples.map(([, , name]) => name).sort()).toEqual(methods.sort());
  const blocks = examples.map(([, code]) => `{\n${code.replace(/^ *\* ?/gm, '').replace(/```\w*/g, '')}}`);
  const path = `${ROOT}examples/methods.ts`;
  const text = ["import { createClient } from 'netbox-ts';", 'const netbox = createClient();', ...blocks].join('\n');
  expect(errorsIn(programOf([], new Map([[path, text]])), path)).toEqual([]);
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(ROOT + target)) return true;
    const headings = anchor ? [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, title]) => title) : [];
    return (
      anchor &&
      !headings.some(
        (title) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-') === anchor,
      )
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
