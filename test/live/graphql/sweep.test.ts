import { getNamedType, isEnumType, isInputObjectType } from 'graphql';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../packages/client/src/backends/common/graphql/limits.js';
import { check, readRequest } from '../../../packages/client/src/backends/netbox/graphql/check/check.js';
import { quirksOf } from '../../../packages/client/src/backends/netbox/graphql/quirks.js';
import { live } from '../netbox.js';
import { netbox, rawGraphql } from './helpers.js';

const schema = await netbox.graphqlSchema();
const roots = Object.values(schema.getQueryType().getFields()).filter(({ name }) => name.endsWith('_list'));
const SCALARS = { String: '"1"', Boolean: 'true', Date: '"2024-01-01"', DateTime: '"2024-01-01T00:00:00Z"' };
const TEXTS = [
  [/^(parent|contains|prefix|(start_|end_)?address)$/, '"10.20.1.0/24"'],
  [/^mac_address$/, '"00:00:5e:00:53:0a"'],
  [/^wwn$/, '"50:00:00:00:00:00:00:0a"'],
  [/^request_id$/, '"00000000-0000-0000-0000-000000000001"'],
  [/^action_object_type$/, '"extras.webhook"'],
  [/^time_zone$/, '"Europe/Oslo"'],
];

function required(type, except?) {
  const fields = Object.values(type.getFields()).filter(
    (each) => String(each.type).endsWith('!') && each.name !== except,
  );
  return fields.map(({ name }) => `${name}:{},`).join('');
}

/** One simple condition of any input type. */
function sample(type, column) {
  const named = getNamedType(type);
  if (isEnumType(named)) return named.getValues()[0].name;
  if (!isInputObjectType(named)) {
    return (named.name === 'String' && TEXTS.find(([key]) => key.test(column))?.[1]) || (SCALARS[named.name] ?? '1');
  }
  if (named.name === 'TreeNodeFilter') return '{id:1,match_type:SELF_AND_DESCENDANTS}';
  if (named.name === 'JSONFilter') return '{path:"a",lookup:{int_comparison_lookup:{exact:1}}}';
  const fields = named.getFields();
  const { name, type: inner } = fields.id ?? fields.exact ?? fields.comparison_lookup ?? fields.contains;
  return `{${required(named)}${name}:${sample(inner, column)}}`;
}

function refusalOf(query) {
  try {
    check(readRequest(query, {}, undefined, DEFAULT_LIMITS), quirksOf(live.version), { schema });
    return '';
  } catch (error) {
    return error.message;
  }
}

/** One selection for each filter of a root list. */
function selectionsOf({ name, args }) {
  const filter = getNamedType(args.find((each) => each.name === 'filters')?.type);
  const fields = Object.values(filter?.getFields() ?? {}).filter((each) => !/^[A-Z]+$/.test(each.name));
  return fields.map(
    (each) =>
      `${name}(filters:{${required(filter, each.name)}${each.name}:${sample(each.type, each.name)}}){__typename}`,
  );
}

/** The selections that NetBox fails on. Most work, so they go together, and a batch that fails is halved. */
async function failing(selections) {
  const { errors } = await rawGraphql(`{${selections.map((each, at) => `a${at}:${each}`).join(' ')}}`);
  if (!errors) return [];
  if (selections.length === 1) return [`${selections[0]}: ${errors[0].message.slice(0, 80)}`];
  const half = selections.length >> 1;
  return [...(await failing(selections.slice(0, half))), ...(await failing(selections.slice(half)))];
}

const MOST_ALIASES = 10;
const judged = roots.flatMap(selectionsOf).map((selection) => ({ selection, refusal: refusalOf(`{${selection}}`) }));
const refusedWith = (words) => judged.filter(({ refusal }) => words.test(refusal)).map(({ selection }) => selection);

test('NetBox answers every filter that is let through', async () => {
  const allowed = refusedWith(/^$/);
  expect(allowed.length).toBeGreaterThan(1700);
  const failures = [];
  for (let at = 0; at < allowed.length; at += MOST_ALIASES)
    failures.push(...(await failing(allowed.slice(at, at + MOST_ALIASES))));
  expect(failures).toEqual([]);
});

test('NetBox fails on every filter that is refused as broken', async () => {
  const working = [];
  for (const selection of refusedWith(/fails on/))
    if ((await failing([selection])).length === 0) working.push(selection);
  expect(working).toEqual([]);
});
