import type { Seeder } from '../seeder.js';

const AURORA = '@provider:Aurora Transit';
const BEACON = '@provider:Beacon Fibre';
const CEDAR = '@provider:Cedar Link';

export async function seedCircuits(seed: Seeder): Promise<void> {
  await seed.create('circuits.provider', {
    'Aurora Transit': { asns: ['@asn:carrier'] },
    'Beacon Fibre': { asns: ['@asn:example'] },
    'Cedar Link': {},
  });
  await seed.create('circuits.provideraccount', {
    aurora: { provider: AURORA, name: 'Main', account: 'acct-1001' },
    beacon: { provider: BEACON, name: 'Wholesale', account: 'B-77' },
    auroraSecond: { provider: AURORA, name: '', account: 'acct-1002' },
  });
  await seed.create('circuits.providernetwork', {
    'Aurora MPLS': { provider: AURORA, service_id: 'MPLS-1' },
    'Beacon Metro': { provider: BEACON, service_id: 'METRO-2' },
    'Cedar Cloud': { provider: CEDAR },
  });
  await seed.create('circuits.circuittype', { Internet: {}, 'Dark fibre': {}, Wave: {} });
  await seed.create('circuits.circuit', {
    a: {
      cid: 'AUR-0001',
      provider: AURORA,
      provider_account: '@provideraccount:aurora',
      type: '@circuittype:Internet',
      install_date: '2022-03-01',
      termination_date: '2032-03-01',
      commit_rate: 1_000_000,
      distance: 12,
      distance_unit: 'km',
    },
    b: {
      cid: 'BCN-0002',
      provider: BEACON,
      provider_account: '@provideraccount:beacon',
      type: '@circuittype:Dark fibre',
      install_date: '2024-07-15',
      termination_date: '2029-07-15',
      commit_rate: 50_000,
      distance: 800,
      distance_unit: 'm',
      status: 'planned',
    },
    unterminated: { cid: 'CDR-0003', provider: CEDAR, type: '@circuittype:Wave', status: 'offline' },
    regional: { cid: 'AUR-0004', provider: AURORA, type: '@circuittype:Wave' },
  });
  await seed.create('circuits.circuittermination', {
    a: {
      circuit: '@circuit:a',
      term_side: 'A',
      termination: '@site:alpha',
      port_speed: 10_000_000,
      upstream_speed: 1_000_000,
      xconnect_id: 'XC-100',
      pp_info: 'Panel 1, port 3',
    },
    b: {
      circuit: '@circuit:b',
      term_side: 'A',
      termination: '@location:Cage B1',
      port_speed: 100_000,
      upstream_speed: 20_000,
      xconnect_id: 'MMR-7',
      pp_info: 'Tray 9',
    },
    aNetwork: { circuit: '@circuit:a', term_side: 'Z', termination: '@providernetwork:Aurora MPLS' },
    bNetwork: { circuit: '@circuit:b', term_side: 'Z', termination: '@providernetwork:Beacon Metro' },
    region: { circuit: '@circuit:regional', term_side: 'A', termination: '@region:North', mark_connected: true },
    siteGroup: { circuit: '@circuit:regional', term_side: 'Z', termination: '@sitegroup:Leased' },
  });
  await seedVirtualCircuits(seed);
  await seed.create('circuits.circuitgroup', { Uplinks: {}, Failover: {}, Trial: {} });
  await seed.create('circuits.circuitgroupassignment', {
    a: { group: '@circuitgroup:Uplinks', member: '@circuit:a', priority: 'primary' },
    b: { group: '@circuitgroup:Failover', member: '@circuit:b', priority: 'secondary' },
    virtualA: { group: '@circuitgroup:Uplinks', member: '@virtualcircuit:a' },
    virtualB: { group: '@circuitgroup:Trial', member: '@virtualcircuit:b', priority: 'inactive' },
  });
}

async function seedVirtualCircuits(seed: Seeder): Promise<void> {
  await seed.create('circuits.virtualcircuittype', { 'E-Line': {}, 'E-LAN': {}, 'E-Tree': {} });
  await seed.create('circuits.virtualcircuit', {
    a: {
      cid: 'VC-100',
      provider_network: '@providernetwork:Aurora MPLS',
      provider_account: '@provideraccount:aurora',
      type: '@virtualcircuittype:E-Line',
    },
    b: {
      cid: 'EVC-200',
      provider_network: '@providernetwork:Beacon Metro',
      provider_account: '@provideraccount:beacon',
      type: '@virtualcircuittype:E-LAN',
      status: 'planned',
    },
    c: { cid: 'VC-300', provider_network: '@providernetwork:Cedar Cloud', type: '@virtualcircuittype:E-Tree' },
  });
  await seed.create('circuits.virtualcircuittermination', {
    a: { virtual_circuit: '@virtualcircuit:a', interface: '@interface:a-virtual', role: 'hub' },
    b: { virtual_circuit: '@virtualcircuit:b', interface: '@interface:b-virtual', role: 'peer' },
    c: { virtual_circuit: '@virtualcircuit:a', interface: '@interface:c-virtual', role: 'spoke' },
  });
}
