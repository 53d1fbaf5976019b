import fc from 'fast-check';
import { getNamedType, getNullableType, isEnumType, isInputObjectType, isListType } from 'graphql';
import { createClient } from 'netbox-ts';
import { loadProduct } from 'netbox-ts/live';
import { readMcpOptions } from 'netbox-ts/mcp';
import { expect, test } from 'vitest';
import { remakes } from '../../packages/client/src/backends/common/remake.js';
import { mask } from '../../packages/client/src/backends/netbox/secrets.js';
import { parseAddress, spellAddress } from '../../packages/client/src/base/addresses.js';
import { createTransport } from '../../packages/client/src/http/transport.js';
import { pathMethods } from '../../packages/client/src/methods/paths.js';
import { RowMeter } from '../../packages/mcp/src/row-meter.js';
import { settingsOf } from '../../packages/mcp/src/settings/settings.js';
import { SETTINGS } from '../../packages/mcp/src/settings/table.js';
import { toolsFor } from '../../packages/mcp/src/tools/index.js';

// Whatever comes in, a checker passes it or refuses it with a NetBoxError. FUZZ_SEED and FUZZ_RUNS search further.
const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const TOKEN = 'made-up-token-for-fuzzing';
const connection = { url: 'https://netbox.invalid', token: TOKEN, schema: 'bundled', retries: 0, redactSecrets: true };
const emptyPage = async () => Response.json({ count: 0, next: null, results: [] });
const netbox = createClient({ ...connection, fetch: emptyPage });
const schema = await netbox.graphqlSchema();

async function endsWell(work) {
  try {
    await work();
  } catch (error) {
    if (error?.name !== 'NetBoxError') throw error;
    expect(error.message).not.toContain(TOKEN);
  }
}

const holds = (arbitrary, work) =>
  fc.assert(
    fc.asyncProperty(arbitrary, (value) => endsWell(() => work(value))),
    RUNS,
  );
const joined = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((list) => list.join(''));

const TRAPS = ['__proto__', 'constructor', 'toString', 'length', 'null', '', ' ', '\0', '\ud800', '$&', '-', '.', '__'];
const address = joined('1', '0', '10', '255', '256', 'ffff', 'db8', '.', '.', ':', '::', '/', '%', ' ');
const text = fc.oneof(
  fc.constantFrom(...TRAPS, '2024-02-30', '2024-01-01T00:00', '9007199254740993', 'dcim.site', 'active', 'id', 'name'),
  fc.string({ unit: 'binary' }),
  address,
);
const json = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.double(),
    fc.boolean(),
    fc.constant(null),
    tie('list'),
    tie('object'),
  ),
  list: fc.array(tie('value'), { maxLength: 3 }),
  object: fc.dictionary(text, tie('value'), { maxKeys: 3, noNullPrototype: true }),
})).value;
const anything = fc.oneof(
  json,
  fc.anything({ withBigInt: true, withDate: true, withMap: true, withSparseArray: true, maxDepth: 2 }),
);

const TYPES = ['dcim.device', 'dcim.interface', 'ipam.prefix', 'ipam.ipaddress', 'core.objectchange', 'extras.webhook'];
const described = await Promise.all(TYPES.map((type) => netbox.describe(type)));

/** The options of a read, with real names often enough to get past the first check. */
function readsOf(value) {
  return fc.constantFrom(...described).chain(({ objectType, filters, fields }) => {
    const field = fc.constantFrom(...fields.map(({ name }) => name));
    const base = fc.oneof(
      text,
      field,
      fc.constantFrom('AND', 'OR', 'NOT', 'some', 'none', ...filters.map(({ name }) => name)),
    );
    const key = fc.tuple(base, fc.constantFrom('', '', '', '__n', '__ic', '__gte', '__in', '__empty', '.name'));
    const keyed = (part) =>
      fc.dictionary(
        key.map((parts) => parts.join('')),
        part,
        { maxKeys: 3 },
      );
    const names = fc.oneof(fc.array(fc.oneof(field, text), { maxLength: 3 }), value);
    const options = {
      filters: fc.oneof(keyed(value), keyed(keyed(value)), value),
      fields: names,
      ordering: names,
      brief: value,
      limit: value,
    };
    return fc.tuple(fc.constant(objectType), fc.record(options, { requiredKeys: ['filters'] }));
  });
}

test('the options of a REST read', () =>
  holds(readsOf(anything), ([type, options]) => netbox.getObjects(type, options)));

test('every method, with any arguments', () => {
  const methods = Object.keys(netbox).filter((name) => name !== 'close');
  const calls = fc.tuple(
    fc.constantFrom(...methods),
    fc.oneof(fc.constantFrom(...TYPES), anything),
    anything,
    anything,
  );
  return holds(calls, async ([method, ...given]) => (await netbox[method](...given))?.next?.());
});

/** A value that mostly has the shape of a GraphQL input type. */
function inputOf(type, depth, random) {
  const named = getNamedType(type);
  if (depth === 0 || random(fc.nat, 11) === 0) return random(() => json);
  if (isListType(getNullableType(type))) return [inputOf(named, depth, random)];
  if (isEnumType(named)) return named.getValues()[0].name;
  if (!isInputObjectType(named)) return { Boolean: true, Int: 1, Float: 1.5 }[named.name] ?? random(() => text);
  const fields = Object.values(named.getFields());
  const chosen = Array.from({ length: 1 + random(fc.nat, 1) }, () => fields[random(fc.nat, fields.length - 1)]);
  return Object.fromEntries(chosen.map((field) => [field.name, inputOf(field.type, depth - 1, random)]));
}

test('GraphQL filters, in a variable and in the document', () => {
  const lists = Object.values(schema.getQueryType().getFields()).filter(({ args }) => args[0]?.name === 'filters');
  return holds(fc.tuple(fc.constantFrom(...lists), fc.gen()), async ([{ name, args }, random]) => {
    const f = inputOf(args[0].type, 6, random);
    const literal = JSON.stringify(f).replace(/"(\w+)":/g, '$1:');
    await endsWell(() => netbox.graphql(`{${name}(filters:${literal}){id}}`));
    await netbox.graphql(`query($f:${args[0].type}){${name}(filters:$f){id}}`, { f });
  });
});

test('GraphQL documents', () => {
  const selection = joined(
    ...[
      'id ',
      'a:name ',
      '__typename ',
      '__proto__:id ',
      '...F ',
      '...G ',
      '...{id} ',
      '...on Nope{id} ',
      'id@skip(if:$v) ',
    ],
    ...['devices(pagination:{limit:$v}){...F} ', 'racks(limit:1){id} ', 'region{sites{...F}} ', '{', '}', '"', '#\n'],
  );
  const head = fc.constantFrom(
    '',
    'query A',
    'query($v:Boolean=true)',
    'query($v:Int)',
    'query($v:[Nope])',
    'query($v:SiteType)',
    'mutation',
    'type A',
  );
  return holds(fc.tuple(head, selection, selection, fc.option(json)), ([start, own, shared, v]) =>
    netbox.graphql(`${start}{site_list{...F ${own}}} fragment F on SiteType{id ${shared}}`, v === null ? {} : { v }),
  );
});

test('the arguments of every MCP tool', async () => {
  const tools = toolsFor(await loadProduct('netbox'));
  // The tools take the client of `connect`, which also reads dotted paths.
  const transport = createTransport({ url: connection.url, token: TOKEN, retries: 0, fetch: emptyPage });
  const call = {
    netbox: remakes.get(netbox).assemble(transport, undefined, pathMethods),
    settings: settingsOf({ url: connection.url, token: TOKEN }),
    signal: new AbortController().signal,
    meter: new RowMeter(Infinity),
  };
  const value = fc.oneof(
    json,
    json.map((one) => JSON.stringify(one)),
    fc.constantFrom(...TYPES, 1, ['name']),
  );
  const calls = fc.constantFrom(...tools).chain((tool) => {
    const { properties, required = [] } = tool.listing.inputSchema;
    const given = Object.fromEntries(
      Object.keys(properties).map((name) => [name, name === 'object_type' ? fc.constantFrom(...TYPES) : value]),
    );
    return fc.tuple(fc.constant(tool), fc.record(given, { requiredKeys: required }));
  });
  const listed = readsOf(json).map(([object_type, given]) => [tools[0], { object_type, ...given }]);
  return holds(fc.oneof(calls, listed), ([tool, given]) => tool.prepare(JSON.parse(JSON.stringify(given)))(call));
});

test("NetBox's answers", () => {
  const part = fc.oneof(
    json,
    fc.constant(TOKEN),
    fc.array(fc.record({ id: json, message: fc.oneof(json, fc.constant(TOKEN)), path: json })),
  );
  const body = fc.record(
    { count: json, next: fc.constant(null), results: part, data: part, errors: part, detail: part, exception: part },
    { requiredKeys: [] },
  );
  const answers = fc.tuple(
    fc.constantFrom(200, 200, 302, 400, 403, 500),
    fc.oneof(
      body.map((one) => JSON.stringify(one)),
      text,
    ),
  );
  return holds(answers, async ([status, answer]) => {
    const client = createClient({ ...connection, fetch: async () => new Response(answer, { status }) });
    await endsWell(() => client.getObjects('dcim.site'));
    await endsWell(() => client.status());
    await client.graphql('{site_list{id}}');
  });
});

test('settings and connection options', () => {
  const written = fc.oneof(text, joined('http', 's', '://', 'a', ':', '@', '/', '[', ']', '%', '1', ',', '"', '*'));
  const name = fc.constantFrom(...Object.values(SETTINGS).flatMap(({ names }) => names));
  const option = fc.constantFrom('url', 'token', 'proxy', 'ca', 'cert', 'key', 'branch', 'headers', 'timeout');
  return holds(fc.tuple(name, option, written, json), async ([variable, key, value, other]) => {
    await endsWell(() => settingsOf(readMcpOptions({ [variable]: value }, { NETBOX_URL: 'a', NETBOX_TOKEN: 't' })));
    for (const given of [value, other]) await endsWell(() => createTransport({ url: connection.url, [key]: given }));
  });
});

test('an address that parses reads back the same from its spelling', () =>
  holds(fc.oneof(address, fc.ipV4(), fc.ipV6()), (written) => {
    const parsed = parseAddress(written);
    if (parsed) expect(parseAddress(spellAddress(parsed))).toEqual(parsed);
  }));

test('no password survives in a masked URL', () =>
  holds(
    fc.tuple(joined('bob', '.', '@', '1'), joined('p', '/', '@', ':', '?', '#', '.', '1', '\n')),
    ([user, password]) => {
      expect(mask(`https://${user}:${password}@git.example/x`, 'urlCredentials')).toBe(
        'https://[redacted]@git.example/x',
      );
    },
  ));
