import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadSnapshot } from '../../../../codegen/src/snapshot/source.js';
import { buildCatalog } from '../build/build.js';
import { createModel } from '../index.js';

const { openapi, facts } = await loadSnapshot(fileURLToPath(new URL('../../../../schemas/4.3', import.meta.url)), {});
const model = createModel(buildCatalog(openapi, facts));

test.each([
  ['ipam.vlangroup', 'utilization', true],
  ['extras.tag', 'tagged_items', true],
  ['ipam.prefix', '_depth', true],
  ['virtualization.cluster', 'allocated_memory', true],
  ['extras.notification', 'created', true],
  ['circuits.circuit', 'termination_a', true],
  ['dcim.frontport', 'rear_port', true],
  ['dcim.region', '_depth', false],
  ['dcim.interface', 'count_ipaddresses', false],
  ['dcim.interface', 'l2vpn_termination', false],
  ['ipam.ipaddress', 'assigned_object', false],
])('whether %s sorts by %s is %s', (label, field, sortable) => {
  expect(model.type(label).fields.get(field).sortable).toBe(sortable);
});
