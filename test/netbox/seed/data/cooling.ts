import type { Seeder } from '../seeder.js';
import { ON_A, ON_B, ON_C } from './components.js';

export const NARROW_PIPE = { type: 'uqd', diameter: 12, diameter_unit: 'mm' };
export const WIDE_PIPE = { type: 'camlock', diameter: 2, diameter_unit: 'in' };
export const LOW_FLOW = { max_flow: 15, max_flow_unit: 'lpm' };
export const HIGH_FLOW = { max_flow: 40, max_flow_unit: 'gpm' };

/** These types exist from NetBox 4.7. */
export async function seedCooling(seed: Seeder): Promise<void> {
  await seed.create('dcim.coolingsource', {
    'Chiller A': {
      site: '@site:alpha',
      location: '@location:Cage A1',
      type: 'chiller',
      fluid_type: 'water',
      cooling_capacity: 250,
    },
    'Tower B': {
      site: '@site:bravo',
      location: '@location:Cage B1',
      type: 'cooling-tower',
      fluid_type: 'water-glycol',
      cooling_capacity: 90,
      status: 'planned',
    },
    'Room unit': { site: '@site:charlie', type: 'crac' },
  });
  await seed.create('dcim.coolingfeed', {
    'Loop A': { ...LOW_FLOW, cooling_source: '@coolingsource:Chiller A', rack: '@rack:a1', cooling_capacity: 25 },
    'Loop B': {
      ...HIGH_FLOW,
      cooling_source: '@coolingsource:Tower B',
      rack: '@rack:b1',
      cooling_capacity: 7,
      status: 'planned',
    },
    Capped: { cooling_source: '@coolingsource:Room unit' },
  });
  await seed.create('dcim.coolingintake', {
    a: { ...ON_A, ...NARROW_PIPE, ...LOW_FLOW, name: 'Intake 1' },
    b: { ...ON_B, ...WIDE_PIPE, ...HIGH_FLOW, name: 'Intake 2' },
    c: { ...ON_C, name: 'capped' },
  });
  await seed.create('dcim.coolingoutflow', {
    a: { ...ON_A, ...NARROW_PIPE, name: 'Outflow 1', cooling_intake: '@coolingintake:a' },
    b: { ...ON_B, ...WIDE_PIPE, name: 'Outflow 2', cooling_intake: '@coolingintake:b' },
    c: { ...ON_C, name: 'capped' },
  });
  await seed.create('dcim.coolingintake', {
    fromA: { device: '@device:host', name: 'Cold plate', cooling_outflow: '@coolingoutflow:a' },
    fromB: { device: '@device:otherPanel', name: 'Door', cooling_outflow: '@coolingoutflow:b' },
  });
}
