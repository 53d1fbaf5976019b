import type { Seeder } from '../seeder.js';

export async function seedClusters(seed: Seeder): Promise<void> {
  await seed.create('virtualization.clustertype', { Hypervisor: {}, Containers: {}, Cloud: {} });
  await seed.create('virtualization.clustergroup', { Live: {}, Staging: {}, Sandbox: {} });
  const cloud = { type: '@clustertype:Cloud' };
  await seed.create('virtualization.cluster', {
    'Alpha cluster': { type: '@clustertype:Hypervisor', group: '@clustergroup:Live', scope: '@site:alpha' },
    'Bravo cluster': {
      type: '@clustertype:Containers',
      group: '@clustergroup:Staging',
      scope: '@location:Cage B1',
      status: 'planned',
    },
    Unscoped: cloud,
    Regional: { ...cloud, scope: '@region:North', status: 'offline' },
    Leased: { ...cloud, scope: '@sitegroup:Leased' },
    'Hall cluster': { ...cloud, scope: '@location:Hall A' },
  });
}

export async function seedVirtualMachines(seed: Seeder): Promise<void> {
  await seed.create('virtualization.virtualmachinetype', {
    Large: { default_platform: '@platform:Linux LTS', default_vcpus: 8, default_memory: 16384 },
    Small: { default_platform: '@platform:BirchOS', default_vcpus: 1, default_memory: 1024 },
    Custom: {},
  });
  await seed.create('virtualization.virtualmachine', {
    a: {
      name: 'alpha-web1',
      site: '@site:alpha',
      cluster: '@cluster:Alpha cluster',
      device: '@device:a',
      role: '@devicerole:Server',
      platform: '@platform:Linux LTS',
      virtual_machine_type: '@virtualmachinetype:Large',
      vcpus: 4,
      memory: 8192,
      start_on_boot: 'on',
      local_context_data: { backup: true },
    },
    b: {
      name: 'bravo-gw1',
      site: '@site:bravo',
      cluster: '@cluster:Bravo cluster',
      device: '@device:b',
      role: '@devicerole:Router',
      platform: '@platform:BirchOS',
      virtual_machine_type: '@virtualmachinetype:Small',
      vcpus: 1.5,
      memory: 2048,
      status: 'planned',
    },
    c: { name: 'Scratch', cluster: '@cluster:Unscoped', status: 'offline' },
    unclustered: { name: 'charlie-db1', site: '@site:charlie' },
  });
  const on = (machine: string, name: string) => ({ virtual_machine: `@virtualmachine:${machine}`, name });
  await seed.create('virtualization.virtualdisk', {
    a: { ...on('a', 'system'), size: 40_000 },
    b: { ...on('b', 'flash'), size: 2000 },
    other: { ...on('unclustered', 'data'), size: 500_000 },
  });
  await seed.create('virtualization.vminterface', {
    a: {
      ...on('a', 'ens3'),
      mtu: 9000,
      mode: 'tagged',
      untagged_vlan: '@vlan:Native',
      tagged_vlans: ['@vlan:Storage', '@vlan:Backup'],
      vrf: '@vrf:blue',
      vlan_translation_policy: '@vlantranslationpolicy:Inbound',
    },
    b: {
      ...on('b', 'vnet0'),
      mtu: 1500,
      mode: 'access',
      untagged_vlan: '@vlan:Bravo local',
      vrf: '@vrf:green',
      vlan_translation_policy: '@vlantranslationpolicy:Outbound',
    },
    c: { ...on('c', 'eth0'), enabled: false },
    'a-child': { ...on('a', 'ens3.10'), parent: '@vminterface:a', mode: 'q-in-q', qinq_svlan: '@vlan:Outer 1' },
    'b-child': { ...on('b', 'vnet0.20'), parent: '@vminterface:b', mode: 'q-in-q', qinq_svlan: '@vlan:Outer 2' },
    'a-bridged': { ...on('a', 'tap0'), bridge: '@vminterface:a' },
    'b-bridged': { ...on('b', 'tap1'), bridge: '@vminterface:b', mode: 'tagged', tagged_vlans: ['@vlan:Native'] },
  });
}
