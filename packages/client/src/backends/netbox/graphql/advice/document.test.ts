import { graphqlSource } from 'netbox-ts/v4.7';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../common/graphql/limits.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import { check, readRequest } from '../check/check.js';
import { quirksOf } from '../quirks.js';

const schema = await typedSchema(graphqlSource.sdl);

test.each([
  ['the document', '{site_list(filters:{q:"a"}){id}}', {}],
  ['a variable', 'query($f:SiteFilter){site_list(filters:$f){id}}', { f: { tenant: { q: 'a' } } }],
])('advice on a key in %s names its remedy, so that a front end can reword it', (_place, document, variables) => {
  const request = readRequest(document, variables, undefined, DEFAULT_LIMITS);
  const issues = [expect.objectContaining({ remedies: [expect.objectContaining({ name: 'search' })] })];
  expect(() => check(request, quirksOf(graphqlSource.netboxVersion), { schema })).toThrow(
    expect.objectContaining({ issues }),
  );
});
