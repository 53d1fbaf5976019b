import { filterOf, relationsOf } from '@netbox-ts/catalog';
import { expect, test } from 'vitest';
import { counterOf, presenceTerm } from '../../../packages/client/src/backends/nautobot/hidden/witnesses.js';
import { GraphqlRows } from '../../../packages/client/src/backends/nautobot/route/graphql-rows.js';
import { mappingOf } from '../../../packages/client/src/backends/nautobot/route/mapping.js';
import { collect } from '../../../packages/client/src/base/records.js';
import { queryOf, rawTerm } from '../../../packages/client/src/query/query.js';
import { linkedIds } from '../../../packages/client/src/query/relations.js';
import { CONSTRAINTS, TOKENS } from '../../nautobot/known.js';
import { raw } from '../nautobot.js';
import { idsOf, model, rawRows, transport } from './rows.js';

// Nautobot 3.3.0 fails to list its job logs by REST.
const types = model.labels.filter((label) => label !== 'extras.joblogentry').map((label) => model.type(label));
const rows = { 'extras.joblogentry': [] };
const waiting = [...types];
await Promise.all(
  [1, 2, 3, 4, 5].map(async () => {
    for (let type = waiting.pop(); type; type = waiting.pop()) rows[type.label] = await rawRows(type.label);
  }),
);
const totals = { links: 0, witnesses: 0, fields: 0 };

/** The ids that each list of terms finds. Both APIs have the same filters, and GraphQL answers many in one request. */
async function found(type, questions) {
  const mappings = questions.map((terms) => mappingOf(queryOf(type, { terms, fields: ['id'] })));
  const lists = mappings.flatMap(({ list, args }, at) =>
    list ? `q${at}: ${list}(${args.map(({ name, value }) => `${name}: ${JSON.stringify(value)}`)}) { id }` : [],
  );
  const { data = {} } = lists.length > 0 ? await transport.postGraphql({ query: `{ ${lists.join(' ')} }` }) : {};
  const answers = questions.map(async (terms, at) => {
    if (data[`q${at}`]) return data[`q${at}`];
    const parameters = terms.flatMap(({ rule, values }) => values.map((value) => `${rule.key}=${value}`));
    const { body } = await raw(`${type.endpoint}/?limit=1000&${parameters.join('&')}`);
    return body.results ?? [{ id: JSON.stringify(body).slice(0, 200) }];
  });
  return (await Promise.all(answers)).map((list) => [...new Set(idsOf(list))].sort());
}

function lineOf(label, id) {
  const parent = rows[label].find((row) => row.id === id)?.parent;
  return [id, ...(parent ? lineOf(label, parent.id) : [])];
}

/** Asks for every other far row that is named, and for those that are not: the roots of trees are among them. */
function claimsOf(type, link) {
  const filter = filterOf(model, link);
  const linked = (row) => linkedIds(row, link).map(String);
  const named = [...new Set(rows[type.label].flatMap(linked))];
  if (!filter || (link.typeField && named.length === 0)) return [];
  const { key, typeKey, finds } = filter;
  const others = idsOf(rows[link.target]).filter((id) => !named.includes(id));
  const some = [...named.filter((_, at) => at % 2 === 0).slice(0, 20), ...others.slice(0, 20)];
  const ids = type.filters.get(key).list === 'any' ? some : some.slice(0, 1);
  if (ids.length === 0) return [];
  const reach = (id) => (finds === 'tree' ? lineOf(link.target, id) : id);
  const names = (row) =>
    linked(row)
      .flatMap(reach)
      .some((id) => ids.includes(id));
  const terms = [rawTerm(key, ids), ...(typeKey ? [rawTerm(typeKey, [link.target])] : [])];
  const negation = type.filters.get(`${key}__n`);
  const isSound = link.isList
    ? !negation?.remedies?.some(({ values }) => values?.test('null'))
    : type.fields.get(link.field).nullable;
  const asksForSet = finds === 'exact' && isSound && negation?.takesNull;
  return [
    { about: `${link.field} by ${key}`, terms, meets: names, isWider: finds === 'wider' },
    ...(asksForSet
      ? [{ about: `${key}__n`, terms: [rawTerm(`${key}__n`, ['null'])], meets: (row) => linked(row).length > 0 }]
      : []),
  ];
}

function farCount({ direction, links: [link] }, row) {
  if (direction === 'forward') return linkedIds(row, link).length;
  return rows[link.holder].filter((far) => linkedIds(far, link).includes(row.id)).length;
}

// A backward relation follows the same link with the same filter, so this proves both ends.
test.concurrent.for(types.map(({ label }) => label))(
  'the filters for the links of %s find what is claimed',
  async (label, { expect }) => {
    const type = model.type(label);
    const relations = [...relationsOf(type).values()];
    const links = relations.flatMap(({ direction, links }) => (direction === 'forward' ? links : []));
    const claims = links.flatMap((link) => claimsOf(type, link));
    totals.links += claims.length;
    for (const relation of relations.filter(({ toMany }) => toMany)) {
      const [term, counter] = [presenceTerm(type, relation, false), counterOf(type, relation)];
      if (term) claims.push({ about: term.rule.key, terms: [term], meets: (row) => farCount(relation, row) === 0 });
      const counts = (countOf) => rows[label].map(countOf);
      if (counter)
        expect
          .soft(
            counts((row) => row[counter]),
            counter,
          )
          .toEqual(counts((row) => farCount(relation, row)));
      totals.witnesses += Number(Boolean(term || counter));
    }
    const answers = await found(
      type,
      claims.map(({ terms }) => terms),
    );
    for (const [at, { about, meets, isWider }] of claims.entries()) {
      const truth = idsOf(rows[label].filter(meets)).sort();
      expect
        .soft(isWider ? answers[at].filter((id) => truth.includes(id) || id[0] === '{') : answers[at], about)
        .toEqual(truth);
    }
  },
);

/** A read by GraphQL of every field that may take it. Its rereads by REST are answered from the rows at hand. */
async function byGraphql(type, token, parts = {}) {
  const fields = [...type.fields.keys()].filter(
    (name) => typeof mappingOf(queryOf(type, { fields: [name], ...parts })) !== 'string',
  );
  const query = queryOf(type, { fields, ...parts });
  const get = async (_path, parameters) => {
    const results = rows[type.label].filter(({ id }) => parameters.some(([, value]) => value === id));
    return { count: results.length, next: null, results };
  };
  const read = { transport: { ...transport.withToken(token), get }, query, pageSize: 1000, streams: false };
  const mapping = mappingOf(query);
  const reader = new GraphqlRows(read, mapping, { count: 0, rows: [], hasNext: false });
  const pick = (row) => Object.fromEntries(fields.map((name) => [name, row[name]]));
  return { fields, pick, made: (await collect(reader.of(queryOf(type, query), mapping, 1))).map(pick) };
}

const fast = types.filter((type) => typeof mappingOf(queryOf(type, { fields: ['id'] })) !== 'string');

test.concurrent.each(fast.map((type) => [type.label, type]))("GraphQL gives REST's rows of %s", async (label, type) => {
  const { fields, pick, made } = await byGraphql(type, TOKENS.admin, { visibleLinks: true });
  totals.fields += fields.length;
  // Lists take GraphQL only in the steps of a join, which look at nothing but their ids.
  const inOrder = (row) =>
    Object.entries(row).map(([name, value]) => [
      name,
      type.fields.get(name).target && Array.isArray(value) ? idsOf(value).sort() : value,
    ]);
  expect(made.map(inOrder)).toEqual(rows[label].map(pick).map(inOrder));
});

test.concurrent.each([
  ...Object.keys(CONSTRAINTS).map((label) => ['constrained', label]),
  ['devicesOnly', 'dcim.device'],
  ['devicesOnly', 'dcim.interface'],
])("under the token %s, GraphQL gives REST's rows of %s with the links that it hides", async (user, label) => {
  const type = model.type(label);
  const { body } = await raw(`${type.endpoint}/?limit=1000&sort=id&exclude_m2m=true`, { token: TOKENS[user] });
  const { pick, made } = await byGraphql(type, TOKENS[user]);
  expect(made).toEqual(body.results.map(pick));
});

test('the sweep has covered the catalog', () => {
  console.info('Proved:', totals);
  expect([totals.links > 300, totals.witnesses > 100, totals.fields > 1000]).toEqual([true, true, true]);
});
