// The client's whole check of a GraphQL query, beside graphql-js's parse and validate alone. It needs no NetBox.
import { parse, validate } from 'graphql';
import { graphqlSource } from 'netbox-ts';
import { check, readRequest } from '../../packages/client/src/graphql/check/check.js';
import { DEFAULT_LIMITS } from '../../packages/client/src/graphql/limits.js';
import { quirksOf } from '../../packages/client/src/graphql/quirks.js';
import { typedSchema } from '../../packages/client/src/graphql/schemas.js';

const ROUNDS = 2000;
const QUERY = `query ($site: String!) {
  device_list(filters: {site: {slug: {exact: $site}}, status: STATUS_ACTIVE}, pagination: {limit: 50}) {
    id name serial role { name } tenant { name } primary_ip4 { address }
    interfaces(filters: {enabled: {exact: true}}) { name ip_addresses { address } }
  }
}`;

const began = performance.now();
const schema = await typedSchema(graphqlSource.sdl);
console.log(`loading the schema: ${(performance.now() - began).toFixed(0)} ms`);

const quirks = quirksOf(graphqlSource.netboxVersion);
const works = {
  'parse and validate': () => validate(schema, parse(QUERY)),
  'the whole check': () => check(readRequest(QUERY, { site: 'a' }, undefined, DEFAULT_LIMITS), quirks, { schema }),
};
const runs = Object.entries(works).map(([name, work]) => ({ name, work, times: [] as number[] }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { work, times } of runs) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
}
for (const { name, times } of runs) console.log(`${name}: ${times.sort((a, b) => a - b)[ROUNDS / 2]?.toFixed(2)} ms`);
