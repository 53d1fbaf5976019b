import { inRange } from '@netbox-ts/catalog';
import { GRAPHQL_QUIRKS } from '@netbox-ts/catalog/graphql-quirks';
import { parse, validate } from 'graphql';
import { beforeAll, describe, expect, test } from 'vitest';
import { CUSTOM_FIELDS } from '../../netbox/seed/known.js';
import { live } from '../netbox.js';
import { anycast, links, orphaned, staged } from '../scenes.js';
import { failureOf, ids, netbox, rawGraphql, restIds, restricted } from './helpers.js';

/** The innermost objects of an answer: those of `sites` in `{region_list{sites{id}}}`. */
function leaves(value) {
  if (Array.isArray(value)) return value.flatMap(leaves);
  if (value === null || typeof value !== 'object') return [];
  const inner = Object.values(value).filter((each) => typeof each === 'object');
  return inner.length > 0 ? leaves(inner) : [value];
}

async function resolved(proof) {
  if (!proof.id) return proof;
  const [{ id }] = leaves((await rawGraphql(proof.id)).data);
  return { ...proof, query: proof.query.replaceAll('$id', id), truth: proof.truth?.replaceAll('$id', id) };
}

async function truthOf({ truth }) {
  if (!truth?.startsWith('{')) return truth && restIds(truth);
  const { data, errors } = await rawGraphql(truth);
  expect(errors).toBeUndefined();
  return [...new Set(ids(leaves(data)))];
}

async function shows(proof) {
  const token = proof.restricted ? live.restrictedToken : live.token;
  const { data, errors } = await rawGraphql(proof.query, proof.variables, token);
  if (errors || proof.gives === 'error') return Boolean(errors) && proof.gives === 'error';
  const [rows, truth] = [leaves(data), await truthOf(proof)];
  const got = ids(rows);
  if (truth?.join() === got.join()) return false;
  if (proof.gives === 'everything') {
    const all = ids(leaves((await rawGraphql(`{${Object.keys(data)[0]}{id}}`)).data));
    return all.length > 0 && all.join() === got.join();
  }
  return {
    nothing: got.length === 0,
    repeats: new Set(got).size < got.length,
    otherRows: truth !== undefined,
    hundred: got.length === 100,
    deletedId: typeof data.site_list?.[0]?.custom_fields?.[CUSTOM_FIELDS.object] === 'number',
    emptyObject: rows.some((row) => Object.keys(row).length === 0),
  }[proof.gives];
}

/** A quirk's reason, with its blanks left open. */
const sentence = ({ reason }) => new RegExp(reason.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/<\w+>/g, '.*'));

/** These show NetBox's mechanism on a query that the client treats under another quirk. */
const SHOWN_ELSEWHERE = /^(page-cap|page-cap-across-parents|tied-order|server-limit)$/;

beforeAll(() => staged(links, anycast, orphaned));

const schema = await netbox.graphqlSchema();
const cases = GRAPHQL_QUIRKS.flatMap((quirk) =>
  quirk.proofs.map((proof, index) => [`${quirk.id} ${index + 1}`, quirk, proof]),
);
const applies = ([, quirk, proof]) =>
  inRange(live.version, quirk.versions ?? {}) && inRange(live.version, proof.versions ?? {});
const isValid = (query) => validate(schema, parse(query.replaceAll('$id', '1'))).length === 0;

describe(`a quirk of NetBox ${live.version}`, () => {
  test.each(cases.filter(applies))('%s is real, and the client deals with it', async (_name, quirk, given) => {
    const proof = await resolved(given);
    expect(isValid(proof.query) || quirk.id === 'server-limit').toBe(true);
    expect(await shows(proof), `${proof.query} should give ${proof.gives}`).toBe(true);

    const truth = await truthOf(proof);
    if (proof.truth?.startsWith('{'))
      expect([...new Set(ids(leaves((await netbox.graphql(proof.truth)).data)))]).toEqual(truth);
    if (SHOWN_ELSEWHERE.test(quirk.id)) return;

    const read = (proof.restricted ? restricted : netbox).graphql(proof.query, proof.variables);
    if (quirk.effect === 'rewrite') expect(ids(leaves((await read).data))).toEqual(truth);
    else if (quirk.effect === 'note') expect((await read).warnings.join('\n')).toMatch(sentence(quirk));
    else {
      const error = await failureOf(read);
      expect(error.code === 'refused').toBe(quirk.effect === 'refuse');
      expect(error.message).toMatch(sentence(quirk));
      expect(error.message).not.toMatch(/<\w+>/);
    }
  });
});

/** Mended by giving the filter the type that it acts on: the same query still gives the same rows, now rightly. */
const RETYPED = 'contacts-are-assignments';

const mended = cases.filter(
  ([, { id, versions }, proof]) =>
    id !== RETYPED && versions?.until && inRange(live.version, { since: versions.until }) && isValid(proof.query),
);
test.each(mended)('%s, a quirk of earlier releases, is mended', async (_name, _quirk, proof) => {
  expect(await shows(await resolved(proof))).toBe(false);
});
