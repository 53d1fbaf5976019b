import type { Row } from '../rows.js';
import type { Seeder } from '../seeder.js';
import { HIGH_FLOW, LOW_FLOW, NARROW_PIPE, WIDE_PIPE } from './cooling.js';
import { mappedTo } from './ports.js';

const ROUTER = { device_type: '@devicetype:router' };
const SWITCH = { device_type: '@devicetype:switch' };
const SERVER = { device_type: '@devicetype:server' };

export async function seedTemplates(seed: Seeder): Promise<void> {
  /** Two detailed rows on device types, and two with only what is required on module types. */
  const create = (model: string, a: Row, b: Row, required: (key: string) => Row = () => ({})) =>
    seed.create(`dcim.${model}template`, {
      a: { ...ROUTER, name: `${model} 1`, ...a },
      b: { ...SWITCH, name: `${model} 2`, ...b },
      card: { module_type: '@moduletype:card', name: 'on card', ...required('card') },
      optic: { module_type: '@moduletype:optic', name: 'on optic', ...required('optic') },
    });

  await create('consoleport', { type: 'rj-45' }, { type: 'usb-c' });
  await create('consoleserverport', { type: 'rj-45' }, { type: 'de-9' });
  await create(
    'powerport',
    { type: 'iec-60320-c14', maximum_draw: 500, allocated_draw: 300 },
    { type: 'iec-60320-c20', maximum_draw: 900, allocated_draw: 450 },
  );
  await create(
    'poweroutlet',
    { type: 'iec-60320-c13', power_port: '@powerporttemplate:a', feed_leg: 'A' },
    { type: 'iec-60320-c19', power_port: '@powerporttemplate:b', feed_leg: 'B' },
  );
  await create('rearport', { type: 'mpo', positions: 4 }, { type: '8p8c', positions: 2 }, () => ({ type: 'lc' }));
  await create(
    'frontport',
    { type: 'lc', positions: 2, ...mappedTo('@rearporttemplate:a', 3) },
    { type: '8p8c', ...mappedTo('@rearporttemplate:b', 2) },
    (key) => ({ type: 'sc', ...mappedTo(`@rearporttemplate:${key}`, 1) }),
  );
  await create(
    'modulebay',
    { position: '1', module_bay_types: ['@modulebaytype:Wide'] },
    { position: '2', enabled: false, module_bay_types: ['@modulebaytype:Narrow'] },
  );
  await create('coolingintake', { ...NARROW_PIPE, ...LOW_FLOW }, { ...WIDE_PIPE, ...HIGH_FLOW });
  await create(
    'coolingoutflow',
    { ...NARROW_PIPE, cooling_intake: '@coolingintaketemplate:a' },
    { ...WIDE_PIPE, cooling_intake: '@coolingintaketemplate:b' },
  );
  await create(
    'interface',
    { type: '1000base-t', mgmt_only: true, poe_mode: 'pd', poe_type: 'type1-ieee802.3af' },
    { type: '10gbase-t', enabled: false, poe_mode: 'pse', poe_type: 'type2-ieee802.3at' },
    () => ({ type: '10gbase-x-sfpp' }),
  );
  await seed.create('dcim.interfacetemplate', {
    'radio 1': { ...ROUTER, type: 'ieee802.11ac', rf_role: 'ap', bridge: '@interfacetemplate:a' },
    'radio 2': { ...SWITCH, type: 'ieee802.11ac', rf_role: 'station', bridge: '@interfacetemplate:b' },
  });
  if (seed.has('dcim.interfacetemplate', 'channels')) {
    await seed.create('dcim.interfacetemplate', {
      et0: { ...ROUTER, type: '40gbase-x-qsfpp', channels: 4 },
      et1: { ...SWITCH, type: '40gbase-x-qsfpp', channels: 2 },
      'et0:3': { ...ROUTER, type: 'channel', parent: '@interfacetemplate:et0', channel_id: 3 },
      'et1:1': { ...SWITCH, type: 'channel', parent: '@interfacetemplate:et1', channel_id: 1 },
    });
  }
  await seed.create('dcim.devicebaytemplate', {
    'Bay 1': ROUTER,
    'Bay 2': { ...SWITCH, enabled: false },
    'Spare bay': SERVER,
  });
  await seed.create('dcim.inventoryitemtemplate', {
    Optic: {
      ...ROUTER,
      role: '@inventoryitemrole:Transceiver',
      manufacturer: '@manufacturer:Anvil Networks',
      component: '@interfacetemplate:a',
    },
    'Fan tray': {
      ...SWITCH,
      role: '@inventoryitemrole:Fan',
      manufacturer: '@manufacturer:Birch Systems',
      component: '@powerporttemplate:b',
    },
    'Rail kit': SERVER,
    'Dust cap': { ...ROUTER, parent: '@inventoryitemtemplate:Optic' },
    'Fan 1': { ...SWITCH, parent: '@inventoryitemtemplate:Fan tray' },
  });
}
