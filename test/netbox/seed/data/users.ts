import { randomUUID } from 'node:crypto';
import { call } from '../../api.js';
import { SITES, USERS } from '../known.js';
import type { Seeder } from '../seeder.js';

interface Tokens {
  operatorToken: string;
  restrictedToken: string;
}

export async function seedUsers(seed: Seeder): Promise<Tokens> {
  // The prefix satisfies the default password rules.
  const password = `Aa1-${randomUUID()}`;
  await seed.create('users.group', { Operators: {}, Viewers: {}, Dormant: {} });
  await seed.create('users.user', {
    operator: {
      username: USERS.operator,
      password,
      first_name: 'NOC',
      last_name: 'Desk',
      email: 'noc@example.com',
      is_staff: true,
      groups: ['@group:Operators'],
      date_joined: '2023-02-01T09:00:00Z',
      last_login: '2024-05-01T09:00:00Z',
    },
    restricted: {
      username: USERS.restricted,
      password,
      first_name: 'Alpha',
      last_name: 'Viewer',
      email: 'viewer@example.org',
      groups: ['@group:Viewers'],
      date_joined: '2024-03-01T09:00:00Z',
      last_login: '2024-08-01T09:00:00Z',
    },
    inactive: { username: USERS.inactive, password, is_active: false },
  });
  await seed.create('users.objectpermission', {
    'Edit sites and devices': {
      object_types: ['dcim.site', 'dcim.device', 'extras.journalentry'],
      actions: ['view', 'add', 'change', 'delete'],
      groups: ['@group:Operators'],
    },
    'Sync data sources': {
      object_types: ['core.datasource'],
      actions: ['view', 'add', 'sync'],
      users: ['@user:operator'],
    },
    'View sites and tenants': {
      object_types: ['dcim.site', 'tenancy.tenant'],
      actions: ['view'],
      groups: ['@group:Viewers'],
    },
    'View devices of one site': {
      object_types: ['dcim.device'],
      actions: ['view'],
      constraints: { site__slug: SITES.alpha.slug },
      users: ['@user:restricted'],
    },
    Withdrawn: { object_types: ['ipam.prefix'], actions: ['change'], enabled: false, users: ['@user:inactive'] },
  });
  await seed.create('users.ownergroup', { Engineering: {}, Estates: {}, Unstaffed: {} });
  await seed.create('users.owner', {
    'Network team': { group: '@ownergroup:Engineering', users: ['@user:operator'], user_groups: ['@group:Operators'] },
    'Facilities team': { group: '@ownergroup:Estates', users: ['@user:inactive'], user_groups: ['@group:Dormant'] },
    Unclaimed: { group: null },
  });

  // Only a server that has a pepper can issue v2 tokens; the administrator's shows whether it does.
  const version = seed.server.token.startsWith('nbt_') ? 2 : 1;
  await seed.create('users.token', {
    expiring: { user: '@user:inactive', version, expires: '2098-01-01T00:00:00Z', allowed_ips: ['192.0.2.0/24'] },
    disabled: {
      user: '@user:inactive',
      version: 1,
      expires: '2099-06-01T00:00:00Z',
      enabled: false,
      write_enabled: false,
    },
  });
  const provision = async (username: string, write_enabled: boolean): Promise<string> => {
    const request = { username, password, version, write_enabled };
    const { key, token } = await call<{ key: string; token?: string }>(
      seed.server,
      'POST',
      'api/users/tokens/provision/',
      request,
    );
    return version === 2 ? `nbt_${key}.${token}` : (token ?? key);
  };
  return {
    operatorToken: await provision(USERS.operator, true),
    restrictedToken: await provision(USERS.restricted, false),
  };
}
