/** What tests may rely on in the seed, which takes its tokens and secrets from here. Ids differ from seed to seed. */

export const TOKENS = {
  /** `admin`, a superuser. */
  admin: '0123456789abcdef0123456789abcdef01234567',
  /** `devices-only` may view every device and interface, and nothing else. */
  devicesOnly: 'de71ce50de71ce50de71ce50de71ce50de71ce50',
  /** `constrained` may view every type outside the `users` app, but of those in `CONSTRAINTS` only some rows. */
  constrained: 'c0257a12c0257a12c0257a12c0257a12c0257a12',
};

/** The rows that `constrained` may view, as Django lookups. */
export const CONSTRAINTS = {
  'dcim.device': { location__name: 'Ashvale' },
  'dcim.interface': { device__location__name: 'Ashvale' },
  'dcim.rack': { location__name: 'Ashvale' },
  'dcim.location': { name__in: ['Norland', 'Ashvale', 'Dunmere'] },
  'dcim.cable': { label__startswith: 'up-' },
  'dcim.platform': { name: 'OrvOS' },
  'tenancy.tenant': { name: 'Quillon Foods' },
  'ipam.vlan': { vid: 10 },
  'ipam.prefix': { prefix_length__lte: 24 },
  'ipam.ipaddress': { dns_name__endswith: '.example.net' },
  'extras.tag': { name__in: ['amber', 'jade'] },
  'circuits.circuit': { provider__name: 'Lumen Reach' },
  'virtualization.virtualmachine': { name__startswith: 'web' },
};

/** Every made-up secret in the seed begins with this, apart from the tokens. */
export const SECRET_PREFIX = 'made-up-secret-';
