import { SECRETS } from '../known.js';
import type { Seeder } from '../seeder.js';

export async function seedVpn(seed: Seeder): Promise<void> {
  await seedCryptography(seed);
  await seed.create('vpn.tunnelgroup', { Branches: {}, Partners: {}, Trials: {} });
  await seed.create('vpn.tunnel', {
    'Branch link': {
      encapsulation: 'ipsec-tunnel',
      status: 'active',
      group: '@tunnelgroup:Branches',
      ipsec_profile: '@ipsecprofile:Strong',
      tunnel_id: 100,
    },
    'Partner link': {
      encapsulation: 'ipsec-transport',
      status: 'planned',
      group: '@tunnelgroup:Partners',
      ipsec_profile: '@ipsecprofile:Compatible',
      tunnel_id: 200,
    },
    Plain: { encapsulation: 'gre', status: 'disabled' },
  });
  await seed.create('vpn.tunneltermination', {
    a: { tunnel: '@tunnel:Branch link', role: 'hub', termination: '@interface:a-virtual', outside_ip: '@ipaddress:a4' },
    b: {
      tunnel: '@tunnel:Branch link',
      role: 'spoke',
      termination: '@interface:b-virtual',
      outside_ip: '@ipaddress:b4',
    },
    vmA: { tunnel: '@tunnel:Partner link', role: 'peer', termination: '@vminterface:a' },
    vmB: { tunnel: '@tunnel:Partner link', role: 'peer', termination: '@vminterface:b' },
  });
  await seed.create('vpn.l2vpn', {
    Fabric: {
      type: 'vxlan-evpn',
      identifier: 10100,
      import_targets: ['@routetarget:65000:100'],
      export_targets: ['@routetarget:65000:200'],
    },
    Metro: {
      type: 'vpls',
      identifier: 20200,
      status: 'planned',
      import_targets: ['@routetarget:65000:200'],
      export_targets: ['@routetarget:65000:100'],
    },
    Pseudowire: { type: 'vpws' },
  });
  await seed.create('vpn.l2vpntermination', {
    a: { l2vpn: '@l2vpn:Fabric', assigned_object: '@interface:a' },
    b: { l2vpn: '@l2vpn:Metro', assigned_object: '@interface:b' },
    vmA: { l2vpn: '@l2vpn:Fabric', assigned_object: '@vminterface:a' },
    vmB: { l2vpn: '@l2vpn:Metro', assigned_object: '@vminterface:b' },
    vlanA: { l2vpn: '@l2vpn:Fabric', assigned_object: '@vlan:Alpha local' },
    vlanB: { l2vpn: '@l2vpn:Metro', assigned_object: '@vlan:Bravo local' },
  });
}

async function seedCryptography(seed: Seeder): Promise<void> {
  const strong = { encryption_algorithm: 'aes-256-cbc', authentication_algorithm: 'hmac-sha512' };
  const compatible = { encryption_algorithm: 'aes-128-cbc', authentication_algorithm: 'hmac-sha1' };
  await seed.create('vpn.ikeproposal', {
    Strong: { ...strong, authentication_method: 'preshared-keys', group: 20, sa_lifetime: 28800 },
    Compatible: { ...compatible, authentication_method: 'certificates', group: 14, sa_lifetime: 86400 },
    Minimal: { encryption_algorithm: 'aes-256-gcm', authentication_method: 'rsa-signatures', group: 19 },
  });
  await seed.create('vpn.ikepolicy', {
    Strong: { version: 2, proposals: ['@ikeproposal:Strong'], preshared_key: SECRETS.ikePresharedKey },
    Compatible: {
      version: 1,
      mode: 'main',
      proposals: ['@ikeproposal:Compatible'],
      preshared_key: `old-${SECRETS.ikePresharedKey}`,
    },
    Minimal: { version: 1, mode: 'aggressive' },
  });
  await seed.create('vpn.ipsecproposal', {
    Strong: { ...strong, sa_lifetime_seconds: 3600, sa_lifetime_data: 100_000 },
    Compatible: { ...compatible, sa_lifetime_seconds: 7200, sa_lifetime_data: 500_000 },
    'Cipher only': { encryption_algorithm: 'aes-256-gcm' },
    'Digest only': { authentication_algorithm: 'hmac-sha256' },
  });
  await seed.create('vpn.ipsecpolicy', {
    Strong: { proposals: ['@ipsecproposal:Strong'], pfs_group: 20 },
    Compatible: { proposals: ['@ipsecproposal:Compatible'], pfs_group: 14 },
    Minimal: {},
  });
  const profile = (name: string, mode: string) => ({
    mode,
    ike_policy: `@ikepolicy:${name}`,
    ipsec_policy: `@ipsecpolicy:${name}`,
  });
  await seed.create('vpn.ipsecprofile', {
    Strong: profile('Strong', 'esp'),
    Compatible: profile('Compatible', 'ah'),
    Minimal: profile('Minimal', 'esp'),
  });
}
