import { parse, validate } from 'graphql';
import { graphqlSource } from 'netbox-ts';
import { DEFAULT_LIMITS } from '../../../packages/client/src/backends/common/graphql/limits.js';
import { typedSchema } from '../../../packages/client/src/backends/common/graphql/schemas.js';
import { check, readRequest } from '../../../packages/client/src/backends/netbox/graphql/check/check.js';
import { quirksOf } from '../../../packages/client/src/backends/netbox/graphql/quirks.js';
import { type BenchRow, inUnit } from '../bench.js';
import { race, timed } from '../measure.js';

const ROUNDS = 2000;
const QUERY = `query ($site: String!) {
  device_list(filters: {site: {slug: {exact: $site}}, status: STATUS_ACTIVE}, pagination: {limit: 50}) {
    id name serial role { name } tenant { name } primary_ip4 { address }
    interfaces(filters: {enabled: {exact: true}}) { name ip_addresses { address } }
  }
}`;

/** The client's whole check of a query, beside graphql-js's own share of it. */
export const graphqlCheck: BenchRow = async () => {
  const schema = await typedSchema(graphqlSource.sdl);
  const quirks = quirksOf(graphqlSource.netboxVersion);
  const seconds = await race(
    {
      library: timed(() => validate(schema, parse(QUERY))),
      whole: timed(() => check(readRequest(QUERY, { site: 'a' }, undefined, DEFAULT_LIMITS), quirks, { schema })),
    },
    ROUNDS,
  );
  return {
    figures: inUnit('ms', { 'parse and validate': seconds.library, 'the whole check': seconds.whole }),
    verdicts: [{ what: 'time over parse and validate', value: seconds.whole / seconds.library }],
  };
};
