import { readdirSync, readFileSync } from 'node:fs';
import { QUIRKS } from '@netbox-ts/catalog';
import { GRAPHQL_QUIRKS } from '@netbox-ts/catalog/graphql-quirks';
import { expect, test } from 'vitest';

const SECTIONS = [
  ['Refused', ['refused', 'expected'], 'Instead'],
  ['Asked in another way', ['remedied', 'family'], 'What the client does'],
  [
    'Checked or sent differently',
    [
      'corrected',
      'sorting',
      'sortedByClient',
      'field',
      'ignoresFields',
      'readInParts',
      'excluded',
      'multiplied',
      'recounted',
      'amended',
    ],
    'What the client does',
  ],
  ['Noted', ['noted', 'fieldNoted'], 'Advice'],
];

const cell = (text) =>
  text
    .replaceAll('{key}', 'KEY')
    .replaceAll('{lookup}', 'LOOKUP')
    .replaceAll("'{by}'", 'slug')
    .replaceAll('{by}', 'slug')
    .replaceAll('{id}', '')
    .replace(/'\{base\}'|`\{base\}(\w*)`/g, '{base}$1')
    .replace(/\{base\}(\w*)/g, '`KEY$1`')
    .replaceAll('|', '\\|');
const releases = ({ since, until, except } = {}) =>
  [since && `from ${since}`, until && `before ${until}`, except && `but not ${releases(except).replace(',', '')}`]
    .filter(Boolean)
    .join(', ') || 'all';

function section([title, effects, lastColumn]) {
  const rows = QUIRKS.filter(({ effect }) => effects.includes(effect.is)).map(
    ({ about, versions, reason, fix }) =>
      `| ${[about, releases(versions), reason, String(fix)].map(cell).join(' | ')} |`,
  );
  return [`## ${title}`, '', `| What | NetBox | Why | ${lastColumn} |`, '|---|---|---|---|', ...rows, ''].join('\n');
}

test('docs/refusals.md is the quirk table (npm run docs rewrites it)', async () => {
  const listed = new Set(SECTIONS.flatMap(([, effects]) => effects));
  expect(QUIRKS.filter(({ effect }) => !listed.has(effect.is))).toEqual([]);
  const head = `# REST quirks: what is refused, and why

<!-- Written from packages/catalog/src/quirks by npm run docs. -->

These are the ways in which NetBox departs from its OpenAPI document. The live tests replay a raw request that proves
each one. \`KEY\` stands for the filter's name. The rules that hold for every filter are in [Filters](filters.md).

Only known faults can be refused: read [the limits of the promise](filters.md#limits-of-the-promise).
`;
  await expect([head, ...SECTIONS.map(section)].join('\n')).toMatchFileSnapshot('../../docs/refusals.md');
});

const BY_HAND =
  /\bpass (the|their|these|its)\b[^.]*\b(ids?|parameters)\b|\bpass these\b|\bwith (the|those) ids\b|\bin code\b|\b(test|compare|sort)\b[^.]*\byourself\b|\b(filter|sort) the result\b|\bselect\b[^.]*\b(and test|to tell\.)|\bread\b[^.]*, and (take|filter by|compare) /i;

test('no quirk tells the user to pass ids, or to test or compare rows', () => {
  expect(
    [...QUIRKS, ...GRAPHQL_QUIRKS].filter(({ reason, fix }) => BY_HAND.test(`${reason} ${fix}`)).map(({ id }) => id),
  ).toEqual([]);
  for (const text of ['Read it, and pass the ids as a.', 'Select a and test it yourself.'])
    expect(text).toMatch(BY_HAND);
});

test.each(['query', 'plan', 'engine', 'backends', 'methods'])('nor does a message in %s', (folder) => {
  const root = new URL(`../../packages/client/src/${folder}/`, import.meta.url);
  const lines = readdirSync(root, { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .flatMap((name) => readFileSync(new URL(name, root), 'utf8').split('\n'));
  expect(lines.length).toBeGreaterThan(0);
  expect(lines.filter((line) => !/^\s*(\/\/|\/?\*)/.test(line) && BY_HAND.test(line))).toEqual([]);
});
