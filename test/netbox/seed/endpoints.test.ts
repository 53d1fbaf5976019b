import { expect, test } from 'vitest';
import { creatableEndpoints } from './endpoints.js';

const reference = (name) => ({ $ref: `#/components/schemas/${name}` });
const creates = (schema) => ({
  get: { parameters: [{ name: 'q' }] },
  post: { requestBody: { content: { 'application/json': { schema } } } },
});

const endpoints = creatableEndpoints({
  paths: {
    '/sub/api/dcim/devices/': creates({
      oneOf: [reference('WritableDeviceWithConfigContextRequest'), { type: 'array' }],
    }),
    '/sub/api/extras/config-contexts/': creates(reference('ConfigContextRequest')),
    '/sub/api/core/jobs/': { get: {} },
    '/sub/api/plugins/dns/zones/': creates(reference('ZoneRequest')),
  },
  components: {
    schemas: {
      WritableDeviceWithConfigContextRequest: { properties: { tags: { items: reference('NestedTagRequest') } } },
      ConfigContextRequest: { properties: { data_source: {}, tags: { items: { type: 'string' } } } },
    },
  },
});

test("lists NetBox's own creatable types, with paths relative to its root", () => {
  expect([...endpoints.keys()]).toEqual(['dcim.device', 'extras.configcontext']);
  expect(endpoints.get('dcim.device')).toEqual({
    type: 'dcim.device',
    path: 'api/dcim/devices/',
    fields: new Set(['tags']),
    filters: new Set(['q']),
    tagsBySlug: false,
  });
});

test('knows tags by slug, and the data file that the document omits', () => {
  expect(endpoints.get('extras.configcontext')).toMatchObject({
    tagsBySlug: true,
    fields: new Set(['data_source', 'tags', 'data_file']),
  });
});
