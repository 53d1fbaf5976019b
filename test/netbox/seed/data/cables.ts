import type { Row } from '../rows.js';
import type { Seeder } from '../seeder.js';

function cable(a: string, b: string, rest: Row = {}): Row {
  return { a_terminations: [`&${a}`], b_terminations: [`&${b}`], ...rest };
}

export async function seedCables(seed: Seeder): Promise<void> {
  await seed.create('dcim.cablebundle', { Riser: {}, Overhead: {}, Loose: {} });
  await seed.create('dcim.cable', {
    // The shorter cable has the larger number.
    patch: cable('interface:a', 'frontport:near1', {
      type: 'smf-os2',
      length: 50,
      length_unit: 'cm',
      bundle: '@cablebundle:Riser',
    }),
    trunk: cable('rearport:near', 'rearport:far', {
      type: 'mmf-om4',
      length: 2,
      length_unit: 'km',
      bundle: '@cablebundle:Overhead',
    }),
    farPatch: cable('frontport:far1', 'interface:host'),
    deadEnd: cable('interface:a-deadEnd', 'frontport:near2', { length: 10, length_unit: 'ft' }),
    direct: cable('interface:a-direct', 'interface:master-1', {
      type: 'cat6',
      length: 3,
      length_unit: 'm',
      profile: 'single-1c1p',
    }),
    circuitA: cable('circuittermination:a', 'interface:a-circuit'),
    circuitB: cable('interface:b-circuit', 'circuittermination:b', { status: 'planned', profile: 'single-1c1p' }),
    consoleA: cable('consoleport:a', 'consoleserverport:b', { profile: 'single-1c1p' }),
    consoleB: cable('consoleserverport:a', 'consoleport:b', { status: 'decommissioning' }),
    feedA: cable('powerfeed:Feed A', 'powerport:a', { type: 'power', profile: 'single-1c1p' }),
    feedB: cable('powerport:b', 'powerfeed:Feed B', { type: 'power', status: 'planned' }),
    outletA: cable('poweroutlet:a', 'powerport:host', { profile: 'single-1c1p' }),
    outletB: cable('powerport:otherPanel', 'poweroutlet:b'),
    frontB: cable('frontport:b', 'frontport:other1', { profile: 'single-1c1p' }),
    rearB: cable('rearport:a', 'rearport:b', { profile: 'single-1c2p' }),
    doubleEnded: {
      a_terminations: ['&interface:master-2', '&interface:master-3'],
      b_terminations: ['&interface:member-2'],
    },
  });
}
