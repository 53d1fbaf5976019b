import { RACK } from '../known.js';
import type { Seeder } from '../seeder.js';

const CABINET = {
  form_factor: '4-post-cabinet',
  width: 19,
  outer_width: 600,
  outer_height: 2200,
  outer_depth: 1070,
  outer_unit: 'mm',
  max_weight: 900,
  mounting_depth: 800,
  cooling_capability: 'hybrid',
  cooling_capacity: 30,
};
const FRAME = {
  form_factor: '2-post-frame',
  width: 23,
  u_height: 24,
  starting_unit: 2,
  desc_units: true,
  outer_width: 26,
  outer_height: 48,
  outer_depth: 15,
  outer_unit: 'in',
  max_weight: 400,
  mounting_depth: 300,
  cooling_capability: 'air-only',
  cooling_capacity: 8,
};

export async function seedRacks(seed: Seeder): Promise<void> {
  await seed.create('dcim.manufacturer', { 'Anvil Networks': {}, 'Birch Systems': {}, 'Cobalt Parts': {} });
  await seed.create('dcim.rackrole', { Network: {}, Compute: {}, Spare: {} });
  await seed.create('dcim.rackgroup', { 'Row 1': {}, 'Row 2': {}, 'Row 3': {} });
  await seed.create('dcim.racktype', {
    cabinet: { ...CABINET, model: 'Cabinet 48', u_height: RACK.height, manufacturer: '@manufacturer:Anvil Networks' },
    frame: { ...FRAME, model: 'Frame 24', manufacturer: '@manufacturer:Birch Systems' },
    wall: { model: 'Wall 12', form_factor: 'wall-frame', u_height: 12, manufacturer: '@manufacturer:Cobalt Parts' },
  });
  await seed.create('dcim.rack', {
    a1: {
      ...CABINET,
      name: RACK.name,
      u_height: RACK.height,
      site: '@site:alpha',
      location: '@location:Cage A1',
      group: '@rackgroup:Row 1',
      role: '@rackrole:Network',
      rack_type: '@racktype:cabinet',
      airflow: 'front-to-rear',
    },
    b1: {
      ...FRAME,
      name: 'B-01',
      site: '@site:bravo',
      location: '@location:Cage B1',
      group: '@rackgroup:Row 2',
      role: '@rackrole:Compute',
      rack_type: '@racktype:frame',
      airflow: 'rear-to-front',
      status: 'planned',
    },
    c1: { name: 'C-01', site: '@site:charlie' },
    a2: { name: 'A-02', site: '@site:alpha', location: '@location:Hall A', status: 'reserved' },
  });
  await seed.create('dcim.rackreservation', {
    a: { rack: '@rack:a1', units: [10, 11], user: '@user:operator' },
    b: { rack: '@rack:b1', units: [5], user: '@user:inactive', status: 'pending' },
    c: {
      rack: '@rack:c1',
      units: [20, 21, 22],
      user: '@user:operator',
      description: 'Held for growth',
      status: 'stale',
    },
  });
  await seed.create('dcim.powerpanel', {
    'Panel A': { site: '@site:alpha', location: '@location:Cage A1' },
    'Panel B': { site: '@site:bravo', location: '@location:Cage B1' },
    'Panel C': { site: '@site:charlie' },
  });
  await seed.create('dcim.powerfeed', {
    'Feed A': {
      power_panel: '@powerpanel:Panel A',
      rack: '@rack:a1',
      voltage: 230,
      amperage: 32,
      phase: 'three-phase',
    },
    'Feed B': {
      power_panel: '@powerpanel:Panel B',
      rack: '@rack:b1',
      status: 'planned',
      type: 'redundant',
      supply: 'dc',
      voltage: 48,
      amperage: 60,
      max_utilization: 70,
    },
    'Feed C': { power_panel: '@powerpanel:Panel C', mark_connected: true },
    'Feed D': { power_panel: '@powerpanel:Panel C', status: 'offline' },
  });
}
