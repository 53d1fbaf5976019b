import { GRAPHQL_QUIRKS } from '@netbox-ts/catalog/graphql-quirks';
import { NAUTOBOT_GRAPHQL_QUIRKS } from '@netbox-ts/catalog/nautobot/graphql-quirks';
import { expect, test } from 'vitest';

const SECTIONS = {
  refuse: ['Refused', 'Instead'],
  rewrite: ['Sent differently', 'What happens'],
  note: ['Answered with a warning', 'Advice'],
  explain: ['Failures that gain a fix', 'Advice'],
};

const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;
const prose = (text) =>
  text
    .replaceAll('<nearest>', 'The message names the nearest.')
    .replace(/<(\w+)>/g, (_, name) => name.toUpperCase())
    .replaceAll('|', '\\|');
const releases = ({ since, until } = {}) =>
  [since && `from ${since}`, until && `before ${until}`].filter(Boolean).join(', ') || 'all';
const example = ({ query }) =>
  query.replace(/^\{(\w+)_list\(filters:(.*)\)\{id\}\}$/, '$1 $2').replace(/^(.{100}).+/, '$1…');

function section([effect, [title, lastColumn]]) {
  const rows = GRAPHQL_QUIRKS.filter((quirk) => quirk.effect === effect).map(
    ({ id, proofs, versions, reason, fix }) =>
      `| ${id} | ${code(example(proofs[0]))} | ${releases(versions)} | ${prose(reason)} | ${prose(String(fix))} |`,
  );
  return [
    `## ${title}`,
    '',
    `| Quirk | Proof | NetBox | Why | ${lastColumn} |`,
    '|---|---|---|---|---|',
    ...rows,
    '',
  ].join('\n');
}

function nautobotSection() {
  const effects = { refuse: 'Refused', rewrite: 'Sent differently', forbid: 'Fails as `forbidden`' };
  const rows = Object.entries(NAUTOBOT_GRAPHQL_QUIRKS).map(
    ([id, { proof, effect, reason, fix }]) =>
      `| ${id} | ${code(proof.query)} | ${effects[effect]} | ${reason} | ${fix} |`,
  );
  return [
    '## Nautobot',
    '',
    "The tables above are NetBox's. Nautobot's arguments are its REST filters, and have their quirks beside these.",
    '',
    '| Quirk | Proof | Effect | Why | Instead |',
    '|---|---|---|---|---|',
    ...rows,
    '',
  ].join('\n');
}

test('docs/graphql-quirks.md is the quirk table (npm run docs rewrites it)', async () => {
  expect(GRAPHQL_QUIRKS.filter(({ effect }) => !SECTIONS[effect])).toEqual([]);
  const head = `# GraphQL quirks: what is refused, and why

<!-- Written from packages/catalog/src/graphql-quirks and nautobot/graphql-quirks.ts by npm run docs. -->

These are the valid queries that NetBox answers wrongly or fails on. The live tests replay each proof on the releases
named. \`device {X}\` stands for \`{device_list(filters:{X}){id}}\`, and words such as KEY and VALUE for the caller's own.
Only known faults can be refused: read [the limits of the promise](graphql.md#limits-of-the-promise).
`;
  await expect([head, ...Object.entries(SECTIONS).map(section), nautobotSection()].join('\n')).toMatchFileSnapshot(
    '../../docs/graphql-quirks.md',
  );
});
