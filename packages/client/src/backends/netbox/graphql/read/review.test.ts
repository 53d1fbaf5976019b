import { graphqlSource } from 'netbox-ts/v4.7';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../common/graphql/limits.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import { check, readRequest } from '../check/check.js';
import { quirksOf } from '../quirks.js';
import { review } from './review.js';

const schema = await typedSchema(graphqlSource.sdl);
const transport = { get: async () => ({ previous: '?limit=3' }) };

/** The cut lists of an answer in which each site has the given number of rows, on a server whose page size is 3. */
async function cappedPaths(list, counts) {
  const request = readRequest(`{site_list{${list}{id}}}`, {}, undefined, DEFAULT_LIMITS);
  const checked = check(request, quirksOf(graphqlSource.netboxVersion), { schema });
  const data = { site_list: counts.map((count) => ({ [list]: Array(count).fill({ id: '1' }) })) };
  const { capped } = await review({ ...checked, session: { transport }, server: { identity: {} } }, data);
  return capped.map(({ path }) => path);
}

test('contacts share one page across their parents, and other lists have one each', async () => {
  expect(await cappedPaths('contacts', [2, 1])).toEqual(['site_list.contacts']);
  expect(await cappedPaths('contacts', [1, 1])).toEqual([]);
  expect(await cappedPaths('devices', [2, 1])).toEqual([]);
  expect(await cappedPaths('devices', [1, 3])).toEqual(['site_list.1.devices']);
});
