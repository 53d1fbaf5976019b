import { createModel } from '@netbox-ts/catalog';
import { expect, test } from 'vitest';
import { catalog } from '../../../generated/v4.3/catalog.js';
import { emitScales } from './scales.js';

test("a VLAN group's utilization compares as a number, though it is sent as text", () => {
  expect(emitScales(createModel(catalog).type('ipam.vlangroup'))).toMatch(/utilization\W+number/);
});
