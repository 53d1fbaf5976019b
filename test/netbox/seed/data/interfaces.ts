import { CABLE_PATHS } from '../known.js';
import { numbered, type Row } from '../rows.js';
import type { Seeder } from '../seeder.js';

const COPPER = '1000base-t';
const FIBRE = '10gbase-x-sfpp';
const RADIO = 'ieee802.11ac';

function on(device: string, name: string, type: string, rest: Row = {}): Row {
  return { device: `@device:${device}`, name, type, ...rest };
}

export async function seedInterfaces(seed: Seeder): Promise<void> {
  await seed.create('dcim.interface', {
    a: on('a', CABLE_PATHS.complete, FIBRE, {
      module: '@module:a',
      vdcs: ['@virtualdevicecontext:a'],
      mtu: 9000,
      speed: 10_000_000,
      duplex: 'full',
      wwn: '50:00:00:00:00:00:00:0A',
      mode: 'tagged',
      untagged_vlan: '@vlan:Native',
      tagged_vlans: ['@vlan:Storage', '@vlan:Backup'],
      vlan_translation_policy: '@vlantranslationpolicy:Inbound',
      vrf: '@vrf:blue',
      poe_mode: 'pd',
      poe_type: 'type1-ieee802.3af',
    }),
    b: on('b', 'uplink', COPPER, {
      module: '@module:b',
      vdcs: ['@virtualdevicecontext:b'],
      mtu: 1500,
      speed: 1_000_000,
      duplex: 'half',
      wwn: '50:00:00:00:00:00:00:0B',
      mode: 'access',
      untagged_vlan: '@vlan:Bravo local',
      vlan_translation_policy: '@vlantranslationpolicy:Outbound',
      vrf: '@vrf:green',
      poe_mode: 'pse',
      poe_type: 'type2-ieee802.3at',
    }),
    c: on('c', 'eno1', COPPER, { enabled: false }),
    'a-mgmt': on('a', 'mgmt0', COPPER, { mgmt_only: true, mark_connected: true }),
    'b-mgmt': on('b', 'mgmt0', COPPER, { mgmt_only: true }),
    host: on('host', 'eno1', FIBRE),
    'a-deadEnd': on('a', CABLE_PATHS.deadEnd, FIBRE),
    'a-circuit': on('a', CABLE_PATHS.providerNetwork, FIBRE),
    'a-direct': on('a', CABLE_PATHS.direct, COPPER),
    'b-circuit': on('b', 'wan', COPPER),
    'a-lag': on('a', 'bond0', 'lag', { mode: 'q-in-q', qinq_svlan: '@vlan:Outer 1' }),
    'b-lag': on('b', 'bond1', 'lag', { mode: 'q-in-q', qinq_svlan: '@vlan:Outer 2' }),
    'a-bridge': on('a', 'br0', 'bridge', { mode: 'tagged-all' }),
    'b-bridge': on('b', 'br1', 'bridge', { mode: 'tagged', tagged_vlans: ['@vlan:Native'] }),
    'a-member': on('a', CABLE_PATHS.uncabled, COPPER, { lag: '@interface:a-lag', bridge: '@interface:a-bridge' }),
    'b-member': on('b', 'member', COPPER, { lag: '@interface:b-lag', bridge: '@interface:b-bridge' }),
    'a-virtual': on('a', 'eth0.10', 'virtual', { parent: '@interface:a' }),
    'b-virtual': on('b', 'uplink.20', 'virtual', { parent: '@interface:b' }),
    'c-virtual': on('c', 'tun0', 'virtual'),
    'a-radio1': on('a', 'radio1', RADIO, {
      rf_role: 'ap',
      rf_channel: '5g-36-5180-20',
      tx_power: 20,
      wireless_lans: ['@wirelesslan:staff'],
    }),
    'b-radio1': on('b', 'radio1', RADIO, {
      rf_role: 'station',
      rf_channel: '2.4g-1-2412-22',
      tx_power: 10,
      wireless_lans: ['@wirelesslan:scanners'],
    }),
    'a-radio2': on('a', 'radio2', RADIO),
    'b-radio2': on('b', 'radio2', RADIO),
    'a-radio3': on('a', 'radio3', RADIO),
    'b-radio3': on('b', 'radio3', RADIO),
    // Many rows that tie on `type`, for paging under a sort that is not unique.
    ...numbered(72, (port) => [`master-${port}`, on('master', `ge-1/${port}`, port > 64 ? FIBRE : COPPER)]),
    ...numbered(36, (port) => [`member-${port}`, on('member', `ge-2/${port}`, COPPER, { enabled: port % 6 !== 0 })]),
  });
  if (!seed.has('dcim.interface', 'channels')) return;
  await seed.create('dcim.interface', {
    'a-breakout': on('a', 'et0', '40gbase-x-qsfpp', { channels: 4 }),
    'b-breakout': on('b', 'et1', '40gbase-x-qsfpp', { channels: 2 }),
    'a-channel': on('a', 'et0:3', 'channel', { parent: '@interface:a-breakout', channel_id: 3 }),
    'b-channel': on('b', 'et1:1', 'channel', { parent: '@interface:b-breakout', channel_id: 1 }),
  });
}
