/** What tests may rely on in the seed. Ids are not among it: look them up by these names. */

export const SITES = {
  /** Its name differs from its slug by case alone. The restricted user sees its devices. */
  alpha: { name: 'Alpha-Site', slug: 'alpha-site' },
  bravo: { name: 'Bravo Depot', slug: 'bravo-depot' },
  /** No region, group, tenant, tag or custom field value. */
  charlie: { name: 'Charlie Hut', slug: 'charlie-hut' },
  /** Created as `formerName` by the administrator and renamed by the operator. */
  renamed: { name: 'Delta Annex', slug: 'delta-annex', formerName: 'Delta Shed' },
  /** Only in the change history. */
  deleted: { name: 'Zulu Pop-up', slug: 'zulu-pop-up' },
} as const;

export const TENANTS = {
  dunder: { name: 'Dunder Freight', slug: 'dunder-freight' },
  research: { name: 'Research Lab', slug: 'research-lab' },
  ungrouped: { name: 'Walk-in', slug: 'walk-in' },
} as const;

/** The first row of each type has gold and monitored, the second monitored, the third none. */
export const TAGS = { gold: 'gold', monitored: 'monitored', legacy: 'legacy', unused: 'unused' } as const;

export const DEVICES = {
  router: 'alpha-rtr1',
  switch: 'bravo-sw1',
  /** No tenant, rack or platform. */
  server: 'charlie-srv1',
  stackMaster: 'alpha-sw1',
  stackMember: 'alpha-sw2',
  /** Mounted on the rear face of `RACK`. */
  rearMounted: 'alpha-pdu1',
  /** The far end of `CABLE_PATHS.complete`. */
  host: 'alpha-srv1',
  /** Two devices, at different sites, have this name. */
  duplicateName: 'patch-panel',
} as const;

/** 48 units, with devices on both faces. */
export const RACK = { name: 'A-01', height: 48 } as const;

/** Interfaces of `DEVICES.router`. */
export const CABLE_PATHS = {
  /** interface, front port, rear port, rear port, front port, interface */
  complete: 'eth0',
  /** Ends at a front port with no cable. */
  deadEnd: 'eth1',
  /** Through a circuit to a provider network. */
  providerNetwork: 'eth2',
  direct: 'eth3',
  uncabled: 'eth4',
} as const;

export const IPAM = {
  container: '10.20.0.0/16',
  /** In the global table, with over 200 free addresses. */
  prefix: '10.20.1.0/24',
  hostPrefix: '10.9.9.9/32',
  ipv6Prefix: '2001:db8::/64',
  /** Primary address of `DEVICES.router`; also present in `vrf`. */
  address: '10.20.1.1/24',
  ipv6Address: '2001:db8::a/64',
  range: { start: '10.20.1.200/24', end: '10.20.1.219/24' },
  vrf: { name: 'Blue', rd: '65000:1' },
  vrfWithoutRd: 'Grey',
  vlanGroup: { name: 'Alpha VLANs', slug: 'alpha-vlans' },
  asnRange: { name: 'Campus ASNs', start: 65000, end: 65099 },
  duplicateMac: '00:00:5E:00:53:FF',
} as const;

/** Defined on sites and devices; `textLoose` on tenants too. */
export const CUSTOM_FIELDS = {
  textLoose: 'environment',
  textExact: 'cost_centre',
  longtext: 'access_notes',
  integer: 'floor_count',
  decimal: 'power_budget',
  boolean: 'audited',
  date: 'audit_date',
  datetime: 'last_visit',
  url: 'runbook',
  json: 'settings',
  select: 'tier',
  multiselect: 'carriers',
  object: 'billed_to',
  multiobject: 'shared_with',
  filteringDisabled: 'internal_ref',
} as const;

export const USERS = {
  /** Made part of the change history. */
  operator: 'noc-desk',
  /** May view sites, tenants and the devices of `SITES.alpha`, and nothing else. */
  restricted: 'alpha-viewer',
  inactive: 'retired-account',
} as const;

/** Made-up values in NetBox's secret fields, for tests that check they are withheld. */
export const SECRETS = {
  webhook: 'seeded-webhook-secret',
  webhookHeader: 'seeded-webhook-header',
  ikePresharedKey: 'seeded-ike-key',
  wirelessPsk: 'seeded-wireless-psk',
  fhrpAuthKey: 'seeded-fhrp-key',
  gitPassword: 'seeded-git-password',
  s3SecretKey: 'seeded-s3-secret',
} as const;
