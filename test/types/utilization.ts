// Compiled by utilization.test.ts.
import { type AddressCount, createClient } from 'netbox-ts';
import type { LiveClient } from 'netbox-ts/live';
import { expectTypeOf } from 'vitest';

const netbox = createClient();
declare const live: LiveClient;
declare const anyName: string;

const prefixes = await netbox.utilization('ipam.prefixes', { filters: { status: 'active' }, limit: 5 });
expectTypeOf(prefixes.results.map(({ free }) => free)).toEqualTypeOf<AddressCount[]>();
const racks = await netbox.utilization('dcim.racks', { measure: 'power' });
expectTypeOf(racks.results.map(({ free }) => free)).toEqualTypeOf<number[]>();
await live.utilization(anyName, { filters: { site: 'a' }, measure: 'power' });

// @ts-expect-error A site has no utilization.
await netbox.utilization('dcim.site');
// @ts-expect-error Only a rack has power.
await netbox.utilization('ipam.prefix', { measure: 'power' });
const ignored = { status: 'active', site__name: 'a' } as const;
// @ts-expect-error NetBox would ignore one of these keys.
await netbox.utilization('dcim.rack', { filters: ignored });
