import { SECRETS } from '../known.js';
import type { Seeder } from '../seeder.js';

const PERSONAL = { auth_type: 'wpa-personal', auth_cipher: 'aes', auth_psk: SECRETS.wirelessPsk };
const WEP = { auth_type: 'wep', auth_cipher: 'tkip', auth_psk: `old-${SECRETS.wirelessPsk}` };

export async function seedWirelessLans(seed: Seeder): Promise<void> {
  await seed.create('wireless.wirelesslangroup', {
    Indoor: {},
    Offices: { parent: '@wirelesslangroup:Indoor' },
    Outdoor: {},
    Yards: { parent: '@wirelesslangroup:Outdoor' },
  });
  await seed.create('wireless.wirelesslan', {
    staff: {
      ...PERSONAL,
      ssid: 'Staff',
      group: '@wirelesslangroup:Offices',
      vlan: '@vlan:Office',
      scope: '@site:alpha',
    },
    scanners: {
      ...WEP,
      ssid: 'Scanners',
      group: '@wirelesslangroup:Yards',
      vlan: '@vlan:Voice',
      scope: '@location:Hall B',
      status: 'deprecated',
    },
    guest: { ssid: 'Guest' },
    regional: { ssid: 'Roaming', scope: '@region:North', status: 'reserved' },
    campus: { ssid: 'Events', scope: '@sitegroup:Leased', auth_type: 'open' },
  });
}

export async function seedWirelessLinks(seed: Seeder): Promise<void> {
  const between = (number: number) => ({
    interface_a: `@interface:a-radio${number}`,
    interface_b: `@interface:b-radio${number}`,
  });
  await seed.create('wireless.wirelesslink', {
    long: { ...between(1), ...PERSONAL, ssid: 'Backhaul', distance: 2, distance_unit: 'km' },
    short: { ...between(2), ...WEP, ssid: 'Courtyard', distance: 90, distance_unit: 'ft', status: 'planned' },
    bare: between(3),
  });
}
