import type { Seeder } from '../seeder.js';
import { mappedTo } from './ports.js';

export const ON_A = { device: '@device:a', module: '@module:a' };
export const ON_B = { device: '@device:b', module: '@module:b' };
export const ON_C = { device: '@device:c' };
const MARKED = { ...ON_C, mark_connected: true };

export async function seedComponents(seed: Seeder): Promise<void> {
  for (const [type, name] of [
    ['dcim.consoleport', 'console'],
    ['dcim.consoleserverport', 'line'],
  ] as const) {
    await seed.create(type, {
      a: { ...ON_A, name: `${name} 1`, type: 'rj-45', speed: 9600 },
      b: { ...ON_B, name: `${name} 2`, type: 'usb-c', speed: 115200 },
      c: { ...MARKED, name: 'aux' },
      free: { ...ON_C, name: 'spare' },
    });
  }
  await seed.create('dcim.powerport', {
    a: { ...ON_A, name: 'PSU 1', type: 'iec-60320-c14', maximum_draw: 500, allocated_draw: 300 },
    b: { ...ON_B, name: 'PSU 2', type: 'iec-60320-c20', maximum_draw: 900, allocated_draw: 450 },
    c: { ...MARKED, name: 'inlet' },
    host: { device: '@device:host', name: 'PSU 1' },
    otherPanel: { device: '@device:otherPanel', name: 'inlet' },
    free: { ...ON_C, name: 'spare' },
  });
  await seed.create('dcim.poweroutlet', {
    a: { ...ON_A, name: 'Outlet 1', type: 'iec-60320-c13', power_port: '@powerport:a', feed_leg: 'A' },
    b: {
      ...ON_B,
      name: 'Outlet 2',
      type: 'iec-60320-c19',
      power_port: '@powerport:b',
      feed_leg: 'B',
      status: 'disabled',
    },
    c: { ...MARKED, name: 'service', status: 'faulty' },
    free: { ...ON_C, name: 'spare' },
  });
  await seed.create('dcim.rearport', {
    a: { ...ON_A, name: 'Rear 1', type: 'mpo', positions: 4 },
    b: { ...ON_B, name: 'Rear 2', type: '8p8c', positions: 2 },
    c: { ...MARKED, name: 'splice', type: 'splice' },
    near: { device: '@device:nearPanel', name: 'Trunk', type: 'mpo', positions: 2 },
    far: { device: '@device:farPanel', name: 'Trunk', type: 'mpo', positions: 2 },
    other: { device: '@device:otherPanel', name: 'Trunk', type: 'lc' },
  });
  const panelPort = (panel: string, position: number) => ({
    device: `@device:${panel}Panel`,
    name: `Port ${position}`,
    type: 'lc',
    ...mappedTo(`@rearport:${panel}`, position),
  });
  await seed.create('dcim.frontport', {
    a: { ...ON_A, name: 'Front 1', type: 'lc', positions: 2, ...mappedTo('@rearport:a', 3) },
    b: { ...ON_B, name: 'Front 2', type: '8p8c', ...mappedTo('@rearport:b', 2) },
    c: { ...MARKED, name: 'pigtail', type: 'sc', ...mappedTo('@rearport:c', 1) },
    near1: panelPort('near', 1),
    near2: panelPort('near', 2),
    far1: panelPort('far', 1),
    far2: panelPort('far', 2),
    other1: panelPort('other', 1),
  });
  await seed.create('dcim.inventoryitem', {
    a: {
      name: 'Optic 1',
      device: '@device:a',
      role: '@inventoryitemrole:Transceiver',
      manufacturer: '@manufacturer:Anvil Networks',
      component: '@interface:a',
      discovered: true,
    },
    b: {
      name: 'Fan tray',
      device: '@device:b',
      role: '@inventoryitemrole:Fan',
      manufacturer: '@manufacturer:Birch Systems',
      component: '@powerport:b',
      status: 'planned',
    },
    c: { name: 'Rail kit', device: '@device:c' },
    inA: { name: 'Dust cap', device: '@device:a', parent: '@inventoryitem:a' },
    inB: { name: 'Fan 1', device: '@device:b', parent: '@inventoryitem:b', status: 'failed' },
  });
}
