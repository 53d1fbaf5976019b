import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from '../types/compiler.js';

const pages = ['README.md', ...readdirSync(`${ROOT}docs`).map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(ROOT + page, 'utf8');

test('every TypeScript sample compiles', () => {
  const samples = new Map(
    pages.flatMap((page) =>
      [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [
        `${ROOT}examples/${page.replace(/\W/g, '-')}-${index}.ts`,
        `${code}\nexport {};`,
      ]),
    ),
  );
  expect(samples.size).toBeGreaterThan(10);
  const program = programOf([], samples);
  expect(
    [...samples.keys()].flatMap((path) => errorsIn(program, path).map(({ message }) => `${path}: ${message}`)),
  ).toEqual([]);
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
