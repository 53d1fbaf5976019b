import { DEVICES } from '../known.js';
import type { Seeder } from '../seeder.js';

const IN_RACK_A = { site: '@site:alpha', location: '@location:Cage A1', rack: '@rack:a1', face: 'front' };
const IN_RACK_B = { site: '@site:bravo', location: '@location:Cage B1', rack: '@rack:b1', face: 'rear' };
const SWITCH = { device_type: '@devicetype:switch', role: '@devicerole:Switch' };
const SERVER = { device_type: '@devicetype:server', role: '@devicerole:Server' };
const PANEL = { device_type: '@devicetype:panel', role: '@devicerole:Passive' };
const BLADE = { device_type: '@devicetype:blade', role: '@devicerole:Compute' };

/**
 * `a`, `b` and `c` differ in every relation. Each kind of component has a row on all three,
 * which lets the filters that look through a component's device tell rows apart.
 */
export async function seedDevices(seed: Seeder): Promise<void> {
  await seed.create('dcim.virtualchassis', {
    'Alpha stack': { domain: 'stack.alpha' },
    'Bravo stack': { domain: 'ring.bravo' },
    'Unbuilt stack': {},
  });
  await seed.create('dcim.device', {
    a: {
      ...IN_RACK_A,
      name: DEVICES.router,
      device_type: '@devicetype:router',
      role: '@devicerole:Router',
      position: 46,
      platform: '@platform:AnvilOS Lite',
      latitude: 59.9,
      longitude: 10.75,
      cluster: '@cluster:Alpha cluster',
      local_context_data: { ntp: ['192.0.2.123'] },
    },
    b: {
      ...IN_RACK_B,
      ...SWITCH,
      name: DEVICES.switch,
      position: 20,
      status: 'planned',
      latitude: -12.05,
      longitude: -77.04,
      cluster: '@cluster:Bravo cluster',
      virtual_chassis: '@virtualchassis:Bravo stack',
      vc_position: 3,
      vc_priority: 50,
    },
    c: { ...SERVER, name: DEVICES.server, site: '@site:charlie', status: 'offline' },
    master: {
      ...IN_RACK_A,
      ...SWITCH,
      name: DEVICES.stackMaster,
      position: 40,
      virtual_chassis: '@virtualchassis:Alpha stack',
      vc_position: 1,
      vc_priority: 200,
    },
    member: {
      ...IN_RACK_A,
      ...SWITCH,
      name: DEVICES.stackMember,
      position: 39,
      virtual_chassis: '@virtualchassis:Alpha stack',
      vc_position: 2,
      vc_priority: 100,
    },
    host: {
      ...SERVER,
      name: DEVICES.host,
      site: '@site:alpha',
      location: '@location:Hall A',
      rack: '@rack:a2',
      position: 5.5,
      face: 'front',
      platform: '@platform:Linux LTS',
      tenant: '@tenant:wholesale',
    },
    pdu: { ...IN_RACK_A, ...PANEL, name: DEVICES.rearMounted, position: 40, face: 'rear' },
    nearPanel: { ...IN_RACK_A, ...PANEL, name: DEVICES.duplicateName, position: 48 },
    farPanel: { ...PANEL, name: 'alpha-panel2', site: '@site:alpha', location: '@location:Hall A', rack: '@rack:a2' },
    otherPanel: { ...IN_RACK_B, ...PANEL, name: DEVICES.duplicateName, position: 22 },
    bladeA: { ...BLADE, name: null, site: '@site:alpha', status: 'inventory' },
    bladeB: { ...BLADE, name: 'bravo-blade1', site: '@site:bravo', status: 'staged' },
  });
  await seed.update('dcim.virtualchassis', {
    'Alpha stack': { master: '@device:master' },
    'Bravo stack': { master: '@device:b' },
  });
  await seed.create('dcim.devicebay', {
    a: { name: 'Bay 1', device: '@device:a', installed_device: '@device:bladeA' },
    b: { name: 'Bay 2', device: '@device:b', installed_device: '@device:bladeB' },
    c: { name: 'Spare bay', device: '@device:c', enabled: false },
  });
  await seed.create('dcim.virtualdevicecontext', {
    a: { name: 'Core context', device: '@device:a', identifier: 1, status: 'active' },
    b: { name: 'Edge context', device: '@device:b', identifier: 2, status: 'planned' },
    c: { name: 'Idle', device: '@device:c', status: 'offline' },
  });
  await seedModules(seed);
}

async function seedModules(seed: Seeder): Promise<void> {
  await seed.create('dcim.modulebay', {
    a: { name: 'Slot 1', device: '@device:a', position: '1', module_bay_types: ['@modulebaytype:Wide'] },
    b: { name: 'Slot 2', device: '@device:b', position: '2', module_bay_types: ['@modulebaytype:Narrow'] },
    c: { name: 'Riser', device: '@device:c' },
  });
  await seed.create('dcim.module', {
    a: { device: '@device:a', module_bay: '@modulebay:a', module_type: '@moduletype:card' },
    b: { device: '@device:b', module_bay: '@modulebay:b', module_type: '@moduletype:optic', status: 'planned' },
    c: { device: '@device:c', module_bay: '@modulebay:c', module_type: '@moduletype:plain' },
  });
  await seed.create('dcim.modulebay', {
    inA: { name: 'Subslot 1', device: '@device:a', module: '@module:a' },
    inB: { name: 'Subslot 2', device: '@device:b', module: '@module:b', enabled: false },
  });
  await seed.create('dcim.module', {
    nested: { device: '@device:a', module_bay: '@modulebay:inA', module_type: '@moduletype:plain', status: 'staged' },
  });
}
