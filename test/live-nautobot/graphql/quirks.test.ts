import { NAUTOBOT_GRAPHQL_QUIRKS } from '@netbox-ts/catalog/nautobot/graphql-quirks';
import { expect, test } from 'vitest';
import { TOKENS } from '../../nautobot/known.js';
import { rawGraphql } from './helpers.js';

const rowsOf = ({ data }) => Object.values(data)[0];
const idsOf = (answer) => rowsOf(answer).map(({ id }) => id);
const everyId = async (query) => idsOf(await rawGraphql(`{${/\{(\w+)/.exec(query)[1]}{id}}`));

const SHOWS = {
  async everything(answer, query) {
    expect(idsOf(answer).sort()).toEqual((await everyId(query)).sort());
  },
  async nothing(answer, query, by) {
    const empty = /^\{"\w+":(null|\[\]|\[\{"\w+":\[\]\}\])\}$/;
    expect(JSON.stringify(answer.data)).toMatch(empty);
    if (by) expect(JSON.stringify((await rawGraphql(query)).data)).not.toMatch(empty);
  },
  repeats: (answer) => expect(new Set(idsOf(answer)).size).toBeLessThan(idsOf(answer).length),
  async losesRows(_answer, query) {
    const all = await everyId(query);
    const offsets = all.map((_id, at) => at).filter((at) => at % 2 === 0);
    const pages = await Promise.all(offsets.map((offset) => rawGraphql(query, { offset })));
    expect(new Set(pages.flatMap(idsOf)).size).toBeLessThan(all.length);
  },
  emptyObject: (answer) => expect(JSON.stringify(answer.data)).toContain(':{}'),
  error: (answer) => expect(answer.errors).not.toHaveLength(0),
};

test.each(Object.entries(NAUTOBOT_GRAPHQL_QUIRKS))('%s is still so', async (_id, { proof: { query, gives, by } }) => {
  const answer = await rawGraphql(query, { name: 'undeclared' }, by && TOKENS[by]);
  if (gives !== 'error') expect(answer.errors).toBeUndefined();
  await SHOWS[gives](answer, query, by);
});
