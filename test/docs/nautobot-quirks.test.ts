import { NAUTOBOT_QUIRKS } from '@netbox-ts/catalog/nautobot';
import { expect, test } from 'vitest';

const SECTIONS = [
  ['Asked in another way', ['remedied'], 'What the client does'],
  ['Checked or sent differently', ['corrected', 'sorting', 'optIn'], 'What the client does'],
  ['Refused', ['refused'], 'Instead'],
  ['Noted', ['noted'], 'Advice'],
];

const cell = (text) => String(text).replaceAll('{base}', 'KEY').replaceAll('|', '\\|');

function section([title, effects, lastColumn]) {
  const rows = NAUTOBOT_QUIRKS.filter(({ effect }) => effects.includes(effect.is)).map(
    ({ about, reason, fix }) => `| ${[about, reason, fix].map(cell).join(' | ')} |`,
  );
  return [`## ${title}`, '', `| What | Why | ${lastColumn} |`, '|---|---|---|', ...new Set(rows), ''].join('\n');
}

test('each quirk has an id of its own', () => {
  expect(new Set(NAUTOBOT_QUIRKS.map(({ id }) => id)).size).toBe(NAUTOBOT_QUIRKS.length);
});

test('docs/nautobot-quirks.md is the quirk table (npm run docs rewrites it)', async () => {
  const listed = new Set(SECTIONS.flatMap(([, effects]) => effects));
  expect(NAUTOBOT_QUIRKS.filter(({ effect }) => !listed.has(effect.is))).toEqual([]);
  const head = `# Nautobot's filters and sorts

<!-- Written from packages/catalog/src/nautobot/quirks by npm run docs. -->

These are the ways in which Nautobot 3.3 departs from its OpenAPI document. The live tests replay a raw request that
proves each one. \`KEY\` stands for the filter's name. The rules that hold for every filter are in [Filters](filters.md).

\`npm run sweep:nautobot [names] [checks] [share]\` judges each filter and sort by the rows themselves. On the seed, a
whole sweep takes about ten minutes and proves 10,500 of 14,700 trials of filters and 1,900 of 2,400 of sorts. The rest cannot
be told on those rows.
`;
  await expect([head, ...SECTIONS.map(section)].join('\n')).toMatchFileSnapshot('../../docs/nautobot-quirks.md');
});
