import { buildSchema, graphql } from 'graphql';
import { createClient, graphqlSource } from 'netbox-ts/v4.3';
import { expect, test } from 'vitest';

const sdl = await graphqlSource.sdl();
const schema = buildSchema(sdl.replace('enum DeviceStatusEnum {', '$& STATUS_BURN_IN'), { assumeValid: true });

/** A NetBox of the bundled release that has one device status of its own. */
function instance() {
  const queries = [];
  const fetch = async (_url, { body }) => {
    const { query, variables } = JSON.parse(body);
    queries.push(query);
    const rootValue = { device_list: [{ id: '1' }] };
    return Response.json(await graphql({ schema, source: query, variableValues: variables, rootValue }));
  };
  const netbox = createClient({ url: 'http://netbox.invalid', token: 'a'.repeat(40), schema: 'bundled', fetch });
  return { queries, netbox };
}

const withStatus = (status) => `{device_list(filters:{status:${status}}){id}}`;
const BY_VARIABLE = `query($s:DeviceStatusEnum)${withStatus('$s')}`;

test("an instance's own choice is read", { timeout: 30_000 }, async () => {
  const { netbox } = instance();
  const answer = { data: { device_list: [{ id: '1' }] }, warnings: [] };
  expect(await netbox.graphql(withStatus('STATUS_BURN_IN'))).toMatchObject(answer);
  expect(await netbox.graphql(BY_VARIABLE, { s: 'STATUS_BURN_IN' })).toMatchObject(answer);
});

test("the server's error on a choice that it lacks gains the advice", async () => {
  const { netbox } = instance();
  const failure = { code: 'graphql_error', issues: [{ fix: expect.stringContaining('a value of DeviceStatusEnum') }] };
  await expect(netbox.graphql(withStatus('STATUS_LOST'))).rejects.toMatchObject(failure);
  await expect(netbox.graphql(BY_VARIABLE, { s: 'STATUS_LOST' })).rejects.toMatchObject(failure);
});

test('a value that no instance can have is refused without a request', async () => {
  const { netbox, queries } = instance();
  await expect(netbox.graphql(BY_VARIABLE, { s: 'active' })).rejects.toThrow('Write `s: STATUS_ACTIVE`');
  await expect(netbox.graphql(withStatus('ACTIVE'))).rejects.toThrow('Write `status: STATUS_ACTIVE`');
  await expect(netbox.graphql('{device_list(filters:{face:FACE_SIDE}){id}}')).rejects.toThrow('FACE_SIDE');
  expect(queries).toEqual([]);
});
