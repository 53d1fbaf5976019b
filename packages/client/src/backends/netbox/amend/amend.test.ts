import { createClient } from 'netbox-ts';
import { createTestClient } from 'netbox-ts/testing';
import { expect, test } from 'vitest';

test.each([
  ['dcim.interface', { connected_endpoints_reachable: true }],
  ['ipam.prefix', { children: 3 }],
  ['dcim.device', { config_context: { ntp: 'tick' } }],
])("a test's row of %s needs only the fields that are read", async (type, row) => {
  const netbox = createTestClient(createClient, { rows: { [type]: [{ id: 1, ...row }] } });
  expect(await netbox.getAll(type, { fields: Object.keys(row) })).toEqual([row]);
});
