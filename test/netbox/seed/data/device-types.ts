import type { Seeder } from '../seeder.js';

const ANVIL = '@manufacturer:Anvil Networks';
const BIRCH = '@manufacturer:Birch Systems';
const COBALT = '@manufacturer:Cobalt Parts';

export async function seedDeviceTypes(seed: Seeder): Promise<void> {
  await seed.create('dcim.devicerole', {
    Network: { vm_role: false },
    Compute: {},
    Passive: { vm_role: false },
    Router: { parent: '@devicerole:Network' },
    Switch: { parent: '@devicerole:Network', vm_role: false },
    Server: { parent: '@devicerole:Compute' },
  });
  await seed.create('dcim.platform', {
    AnvilOS: { manufacturer: ANVIL },
    BirchOS: { manufacturer: BIRCH },
    Linux: {},
    'Linux LTS': { parent: '@platform:Linux' },
    'AnvilOS Lite': { parent: '@platform:AnvilOS', manufacturer: ANVIL },
  });
  await seed.create('dcim.devicetype', {
    router: {
      model: 'AR-200',
      manufacturer: ANVIL,
      default_platform: '@platform:AnvilOS',
      u_height: 2,
      subdevice_role: 'parent',
      airflow: 'front-to-rear',
    },
    switch: {
      model: 'BS-48',
      manufacturer: BIRCH,
      default_platform: '@platform:BirchOS',
      is_full_depth: false,
      subdevice_role: 'parent',
      airflow: 'rear-to-front',
    },
    server: { model: 'CS-1', manufacturer: COBALT, subdevice_role: 'parent' },
    panel: { model: 'Panel 24', manufacturer: COBALT, is_full_depth: false, exclude_from_utilization: true },
    blade: { model: 'Blade S', manufacturer: COBALT, u_height: 0, subdevice_role: 'child' },
  });
  await seed.create('dcim.moduletypeprofile', {
    'Line card': { schema: { properties: { ports: { type: 'integer' } } } },
    Optic: { schema: { properties: { reach: { type: 'string' } } } },
    Unspecified: {},
  });
  await seed.create('dcim.modulebaytype', {
    Wide: { manufacturer: ANVIL },
    Narrow: { manufacturer: BIRCH },
    Universal: {},
  });
  await seed.create('dcim.moduletype', {
    card: {
      model: 'LC-8',
      manufacturer: ANVIL,
      profile: '@moduletypeprofile:Line card',
      attributes: { ports: 8 },
      airflow: 'front-to-rear',
      module_bay_types: ['@modulebaytype:Wide'],
    },
    optic: {
      model: 'OP-10',
      manufacturer: BIRCH,
      profile: '@moduletypeprofile:Optic',
      attributes: { reach: 'long' },
      airflow: 'passive',
      module_bay_types: ['@modulebaytype:Narrow'],
    },
    plain: { model: 'Filler plate', manufacturer: COBALT },
  });
  await seed.create('dcim.inventoryitemrole', { Transceiver: {}, Fan: {}, Bracket: {} });
}
