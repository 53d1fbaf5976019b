import type { Plugin } from '../../netbox/start.js';

/** Real plugins from PyPI, at releases made for the test NetBox. Branching must come last. */
export const PLUGINS: Plugin[] = [
  { pip: 'netbox-plugin-dns==1.7.3', module: 'netbox_dns' },
  { pip: 'netbox-bgp==0.20.2', module: 'netbox_bgp' },
  {
    pip: 'netboxlabs-netbox-branching==1.2.2',
    module: 'netbox_branching',
    configuration: [
      'from netbox_branching.utilities import DynamicSchemaDict',
      'DATABASES = DynamicSchemaDict(DATABASES)',
      "DATABASE_ROUTERS = ['netbox_branching.database.BranchAwareRouter']",
    ].join('\n'),
  },
];
