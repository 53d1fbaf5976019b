import type { VersionRange } from '../version.js';

/* What neither schema tells. Everything else of the mapping is derived. */

export const HAS_CURSOR: VersionRange = { since: '4.5.2' };

/** Here GraphQL fetches a related object once for every row in the table that shares it, so REST is cheaper. */
export const SLOW_RELATIONS: VersionRange = { since: '4.5.5', until: '4.6.8' };

/** Before this release GraphQL runs a query for each row's generic relation, which is slower than REST. */
export const GENERIC_PREFETCHED: VersionRange = { since: '4.6.8' };

/** Before this release REST is as slow for an interface's id as for its fields. */
export const CHEAP_INTERFACE_IDS: VersionRange = { since: '4.7' };

/** REST loads cables and paths for each row whatever `fields` says, so its rows cost ten times the usual. */
export const SLOW_BY_REST = 'dcim.interface';

/** The parents of components, which are too many to learn from the rows that nest them. */
export const PARENTS = ['dcim.device', 'virtualization.virtualmachine'];

/** The columns that NetBox makes `display` from. Unless they are selected too, it runs a query for each row. */
export const NAMING_COLUMNS = 'name label vid asset_tag facility_id address prefix mac_address model cid ssid'.split(
  ' ',
);

export interface Exception {
  /** Matches labels. */
  readonly types: RegExp;
  readonly versions?: VersionRange;
  /** REST's filters that go through a relation, each with the path of the column that it compares. */
  readonly paths?: Readonly<Record<string, string>>;
  /** Fields, and filters without their lookups, that GraphQL has under the same name and answers otherwise. */
  readonly wrongFields?: readonly string[];
  readonly wrongFilters?: readonly string[];
}

const COMPONENTS = /^dcim\.(interface|(console|consoleserver|power|front|rear)port|poweroutlet|inventoryitem)$/;

export const EXCEPTIONS: readonly Exception[] = [
  {
    types: COMPONENTS,
    paths: {
      device_type_id: 'device.device_type.id',
      device_role_id: 'device.role.id',
      device_role: 'device.role.slug',
    },
  },
  // From 4.3.6 REST compares a copy of the device's site and rack that the component keeps, and that can be stale.
  {
    types: COMPONENTS,
    versions: { until: '4.3.6' },
    paths: { site_id: 'device.site.id', site: 'device.site.slug', rack_id: 'device.rack.id' },
  },
  {
    types: COMPONENTS,
    versions: { since: '4.5.10' },
    paths: { site_id: 'site.id', site: 'site.slug', rack_id: 'rack.id' },
  },
  // GraphQL declares it as required, and fails on a row without one.
  { types: /^dcim\.inventoryitemtemplate$/, wrongFields: ['manufacturer'] },
  // GraphQL has an input for these that rejects every value.
  { types: /^virtualization\.virtualmachine$/, wrongFilters: ['virtual_machine_type'] },
  { types: /^vpn\.ipsecproposal$/, wrongFilters: ['authentication_algorithm'] },
  { types: /^virtualization\.vminterface$/, paths: { cluster_id: 'virtual_machine.cluster.id' } },
];
