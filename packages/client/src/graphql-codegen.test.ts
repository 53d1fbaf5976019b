import { copyFileSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generate } from '@graphql-codegen/cli';
import { graphqlSource } from 'netbox-ts';
import { graphqlCodegenConfig } from 'netbox-ts/graphql-codegen';
import { graphqlSource as nautobot } from 'netbox-ts/nautobot';
import { graphqlSource as newest } from 'netbox-ts/v4.7';
import { expect, test } from 'vitest';
import example from '../../../examples/typed-graphql/codegen.js';
import { compile } from '../../../test/codegen/compile.js';
import { scratchFolders } from '../../../test/codegen/scratch.js';

const newFolder = scratchFolders();

function project(files = {}) {
  const folder = newFolder();
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function run(files, source = graphqlSource) {
  const cwd = project(files);
  const config = graphqlCodegenConfig({ source, documents: '*.graphql', out: 'out.ts' });
  const failure = await generate({ ...config, cwd, silent: true }).then(
    () => undefined,
    (error) => error.message,
  );
  return { failure, isWritten: existsSync(join(cwd, 'out.ts')) };
}

test('the example compiles, and wrong variables and fields do not', async () => {
  const cwd = project({
    'misuse.ts': `import { createClient } from 'netbox-ts';
import { AddressesDocument, DevicesDocument } from './generated/operations.js';
const netbox = createClient();
const { data } = await netbox.graphql(DevicesDocument, { filters: { tenant_id: 5, status: 'STATUS_ACTIVE' } });
export const name: string | null | undefined = data.device_list[0]?.name;
// @ts-expect-error
data.device_list[0]?.serial;
// @ts-expect-error
await netbox.graphql(DevicesDocument, { filters: { tenant_id: null } });
// @ts-expect-error
await netbox.graphql(DevicesDocument, { filters: { site: { name: { exact: null } } } });
// @ts-expect-error
await netbox.graphql(DevicesDocument, { filters: { status: 'active' } });
// @ts-expect-error
await netbox.graphql(DevicesDocument);
// @ts-expect-error
for await (const row of netbox.iterateGraphql(AddressesDocument, { within: ['::/0'] })) row.id;
`,
  });
  for (const name of ['operations.graphql', 'main.ts']) copyFileSync(`examples/typed-graphql/${name}`, join(cwd, name));
  await generate({ ...example, cwd, silent: true });
  expect(compile(['generated/operations.ts', 'main.ts', 'misuse.ts'].map((name) => join(cwd, name)))).toEqual([]);
});

test.each([
  ['a misspelt field', 'query A { site_list { nmae } }', /Cannot query field "nmae".*Did you mean "name"/],
  [
    'a null condition',
    'query A { device_list(filters: {tenant_id: null}) { id } }',
    /skips a null condition.*tenant: \{name: \{is_null: true\}\}/,
  ],
  [
    'a null default',
    'query A($t: ID = null) { device_list(filters: {tenant_id: $t}) { id } }',
    /skips a null condition/,
  ],
  ['a mutation', 'mutation A { site_list { id } }', /read-only/],
])('%s fails the generation', async (_name, query, message) => {
  expect(await run({ 'a.graphql': query })).toEqual({ failure: expect.stringMatching(message), isWritten: false });
});

test('a fault in a fragment of another file is found', async () => {
  const { failure } = await run({
    'a.graphql': 'query A { site_list { ...Devices } }',
    'b.graphql': 'fragment Devices on SiteType { devices(filters: {name: {}}) { id } }',
  });
  expect(failure).toMatch(/A in .*a\.graphql.*site_list\.devices\.filters\.name/s);
});

test('variables are not judged before they have values, in the grammar of the source', async () => {
  const query = `query A($ids: [ID!], $range: DatetimeRangeLookup, $in: [String!], $limit: Int, $path: String!) {
    ip_address_list(filters: {id: {in_list: $ids}, created: {range: $range}, parent: $in,
      custom_field_data: {path: $path, lookup: {string_lookup: {exact: $path}}}}, pagination: {limit: $limit}) { id } }`;
  expect(await run({ 'a.graphql': query }, newest)).toEqual({ failure: undefined, isWritten: true });
  expect((await run({ 'a.graphql': query })).failure).toMatch(/`id` takes a bare value/);
});

test("Nautobot's queries are checked against its own schema", async () => {
  const query = 'query A($names: [String]) { devices(name: $names) { name interfaces(enabled: true) { mtu } } }';
  expect(await run({ 'a.graphql': query }, nautobot)).toEqual({ failure: undefined, isWritten: true });
  expect((await run({ 'a.graphql': 'query A { devices { nmae } }' }, nautobot)).failure).toMatch(/"nmae"/);
});

test('a configuration without a source says where to get one', () => {
  expect(() => graphqlCodegenConfig({ documents: '*.graphql', out: 'out.ts' })).toThrow(/graphqlSource/);
});
