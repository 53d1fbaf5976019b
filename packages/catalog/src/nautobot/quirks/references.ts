import type { FilterRule } from '../../model.js';
import type { Quirk } from '../../quirks/quirk.js';
import type { Condition } from '../../remedy.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i;

/** The components that a module can hold too. */
export const MODULAR_COMPONENTS = [
  'dcim.consoleport',
  'dcim.consoleserverport',
  'dcim.frontport',
  'dcim.poweroutlet',
  'dcim.powerport',
  'dcim.rearport',
];

/** The filters whose target the document does not show: the types, the filters, the target, and what names its rows. */
const TARGETS: readonly [types: readonly string[] | undefined, base: readonly string[], type: string, by: string][] = [
  [[...MODULAR_COMPONENTS, 'dcim.interface', 'dcim.module', 'dcim.cable'], ['device'], 'dcim.device', 'name'],
  [['dcim.cable'], ['location'], 'dcim.location', 'name'],
  [['dcim.cable'], ['rack'], 'dcim.rack', 'name'],
  [['dcim.cable'], ['tenant'], 'tenancy.tenant', 'name'],
  [['dcim.location', 'dcim.rackgroup'], ['subtree', 'ancestors'], 'dcim.location', 'name'],
  [['dcim.location'], ['child_location_type'], 'dcim.locationtype', 'name'],
  [['dcim.controllermanageddevicegroup'], ['subtree'], 'dcim.controllermanageddevicegroup', 'name'],
  [['extras.dynamicgroup'], ['ancestors', 'descendants'], 'extras.dynamicgroup', 'name'],
  [['extras.contact', 'extras.team'], ['similar_to_location_data'], 'dcim.location', 'name'],
  [['extras.approvalworkflowstagedefinition'], ['approval_workflow'], 'extras.approvalworkflow', 'id'],
  [['extras.archivedjoblogentry'], ['job_result'], 'extras.archivedjobresult', 'id'],
  [['extras.configcontext'], ['schema'], 'extras.configcontextschema', 'name'],
  [['extras.configcontext'], ['tag'], 'extras.tag', 'name'],
  [['extras.secretsgroup'], ['secrets'], 'extras.secret', 'name'],
  [['ipam.prefix'], ['vpn_tunnel_endpoints'], 'vpn.vpntunnelendpoint', 'id'],
  [['ipam.vlan', 'dcim.interfaceredundancygroup'], ['interfaces'], 'dcim.interface', 'name'],
  [['ipam.vlan'], ['vm_interfaces'], 'virtualization.vminterface', 'name'],
  [undefined, ['compatible_with_module_bay'], 'dcim.modulebay', 'id'],
  [undefined, ['available_for_cable'], 'dcim.cable', 'id'],
];

function unchecked(base: string, type: string): Quirk {
  const rule: Partial<FilterRule> = { kind: 'reference', target: { type, by: 'name' }, unverified: true };
  return {
    id: `unchecked-${base}`,
    types: ['ipam.ipaddress'],
    match: { base: [base] },
    effect: { is: 'remedied', rule, values: UUID, ask: { '{base}_id': '{values}' } },
    about: `\`${base}\` on addresses`,
    reason: 'Unlike its namesakes it takes no id, and finds nothing for a name that does not exist.',
    fix: 'An id is sent as `{base}_id`. A name is looked up when the answer is empty, and in a list.',
    proof: { get: `ipam/ip-addresses?${base}=no-such-name`, shows: 'no row' },
  };
}

function byDeviceId(what: string, types: readonly string[], ask: Condition, fix: string): Quirk {
  return {
    id: `device-id-as-name-${what}`,
    types,
    match: { base: ['device'] },
    effect: { is: 'remedied', values: UUID, ask },
    about: `an id in \`device\` on ${what}`,
    reason: "Nautobot goes by that device's name, so it finds its namesakes' too, and nothing of an unnamed one.",
    fix,
    proof: {
      get: 'dcim/interfaces?device=<dcim/devices?name=gateway#id>',
      shows: { sameAs: 'dcim/interfaces?device=gateway' },
    },
  };
}

export const REFERENCE_QUIRKS: readonly Quirk[] = [
  ...TARGETS.map(
    ([types, base, type, by]): Quirk => ({
      id: `target-of-${base[0]}-${types?.[0] ?? 'any'}`,
      ...(types && { types }),
      match: { base },
      effect: { is: 'corrected', kind: 'reference', target: { type, by } },
      about: 'the filters that name a related row, and do not say of which type',
      reason: 'The document declares plain text.',
      fix: 'They are known as references, so a wrong name is answered with the nearest.',
      proof: { get: 'dcim/locations?subtree=no-such-name', shows: { status: 400 } },
    }),
  ),
  {
    id: 'vrfs-by-rd',
    types: ['dcim.device', 'ipam.prefix', 'ipam.ipaddress', 'ipam.routetarget', 'virtualization.virtualmachine'],
    match: { base: ['vrfs', 'importing_vrfs', 'exporting_vrfs'], target: ['ipam.vrf'], kinds: ['reference'] },
    effect: { is: 'corrected', by: 'rd' },
    about: '`vrfs`, but not on tenants, and `importing_vrfs` and `exporting_vrfs`',
    reason: 'They take the RD or the id, and not the name.',
    fix: 'A name is answered with its RD.',
    proof: { get: 'ipam/prefixes?vrfs=blue', shows: { status: 400 } },
  },
  {
    id: 'present-in-vrf',
    match: { base: ['present_in_vrf'] },
    effect: {
      is: 'remedied',
      rule: { kind: 'reference', target: { type: 'ipam.vrf', by: 'rd' } },
      values: UUID,
      ask: { present_in_vrf_id: '{value}' },
    },
    about: '`present_in_vrf`',
    reason: 'It takes only the RD.',
    fix: 'An id is sent as `present_in_vrf_id`.',
    proof: { get: 'ipam/prefixes?present_in_vrf=<ipam/vrfs#id>', shows: { status: 400 } },
  },
  {
    id: 'cable-by-name',
    types: ['dcim.cable'],
    match: { base: ['device', 'location', 'rack', 'tenant'] },
    effect: { is: 'remedied', values: UUID, ask: { '{base}_id': '{values}' } },
    about: '`device`, `location`, `rack` and `tenant` on cables',
    reason: 'They take only names.',
    fix: 'An id is sent as `{base}_id`.',
    proof: { get: 'dcim/cables?rack=<dcim/racks#id>', shows: { status: 400 } },
  },
  {
    id: 'cable-names-unchecked',
    types: ['dcim.cable'],
    versions: { until: '3.3' },
    match: { base: ['device', 'location', 'rack', 'tenant'] },
    effect: { is: 'corrected', unverified: true },
    about: 'a name in `device`, `location`, `rack` or `tenant` on cables, before 3.3',
    reason: 'Nautobot 2.4 finds nothing for a name that does not exist.',
    fix: 'The name is looked up when the answer is empty, and in a list.',
    proof: { get: 'dcim/cables?device=no-such-name', shows: 'no row', versions: { until: '3.0' } },
  },
  {
    id: 'relationship-by-key',
    types: ['extras.relationshipassociation'],
    match: { base: ['relationship'], lookup: /^n?$/ },
    effect: { is: 'remedied', values: UUID, ask: { relationship: { id: '{values}' } } },
    about: '`relationship` on its associations',
    reason: 'It takes only the key.',
    fix: 'An id is asked through the relation.',
    proof: { get: 'extras/relationship-associations?relationship=<extras/relationships#id>', shows: { status: 400 } },
  },
  {
    id: 'ids-as-text',
    types: ['dcim.interface', 'virtualization.vminterface', 'dcim.modulefamily'],
    match: { base: ['vlan_id', 'module_bay_id'] },
    effect: { is: 'corrected', kind: 'uuid' },
    about: '`vlan_id` on interfaces, and `module_bay_id` on module families',
    reason: 'It is declared as text, and what is no id crashes Nautobot.',
    fix: 'The value is checked first.',
    proof: { get: 'dcim/interfaces?vlan_id=10', shows: { status: 500 } },
  },
  unchecked('device', 'dcim.device'),
  unchecked('virtual_machine', 'virtualization.virtualmachine'),
  byDeviceId('interfaces', ['dcim.interface'], { device_id: '{values}' }, 'It is sent as `device_id`.'),
  byDeviceId('ports', MODULAR_COMPONENTS, { device: { id: '{values}' } }, 'It is asked through the relation.'),
  byDeviceId(
    'modules',
    ['dcim.module'],
    { parent_module_bay: { parent_device: '{values}' } },
    'It is asked through the bay.',
  ),
  {
    id: 'negation-by-id',
    types: [
      'vpn.vpn',
      'vpn.vpnprofile',
      'vpn.vpntunnel',
      'vpn.vpntunnelendpoint',
      'load_balancers.loadbalancerpoolmember',
    ],
    match: { base: ['role', 'status'], lookup: /^n$/ },
    effect: { is: 'remedied' },
    about: '`role__n` and `status__n` on VPNs, their parts, and pool members',
    reason: 'It takes no name, though the bare key does.',
    fix: 'The rows that the bare key finds are left out.',
    proof: { get: 'vpn/vpn-tunnels?status__n=Active', shows: { status: 400 } },
  },
  ...[
    { base: ['contacts', 'teams'] },
    { base: ['interfaces', 'vm_interfaces'], types: ['ipam.ipaddress'] },
    { base: ['device_types'], types: ['dcim.softwareversion'] },
    { base: ['location', 'provider_network', 'cloud_network'], types: ['circuits.circuit', 'circuits.provider'] },
    { base: ['controller_managed_device_groups__controller', 'controller_managed_device_groups__devices'] },
  ].flatMap(({ base, types }) =>
    [/^n?$/, /^isnull$/].map(
      (lookup, isTest): Quirk => ({
        id: `${isTest ? 'isnull' : 'null'}-through-${base[0]}`,
        ...(types && { types }),
        match: { base, lookup, ...(!types && { hasField: false }) },
        effect: {
          is: 'remedied',
          ...(!isTest && { values: /^null$/ }),
          ask: { NOT: { OWN: { '{base}__isnull': false } } },
        },
        about:
          "`'null'` and `__isnull` on `contacts`, `teams`, a circuit's `location`, and others that go through a list",
        reason: 'One row on the way that has none is enough, such as one end of a circuit, and rows repeat.',
        fix: 'The rows that have one are left out.',
        proof: {
          get: 'circuits/circuits?location=null',
          shows: { includesRowsOf: 'circuits/circuits?location__isnull=false' },
        },
      }),
    ),
  ),
  ...[/^n?$/, /^isnull$/].map(
    (lookup, isTest): Quirk => ({
      id: `${isTest ? 'isnull' : 'null'}-through-assignments`,
      types: ['ipam.vrf', 'ipam.ipaddress'],
      match: {
        base: ['devices', 'virtual_machines', 'virtual_device_contexts', 'interfaces', 'vm_interfaces'],
        lookup,
      },
      effect: { is: 'remedied', ...(!isTest && { values: /^null$/ }), ask: { '{base}': { none: {} } } },
      about: "`'null'` and `__isnull` on what a VRF or an address is assigned to",
      reason: 'One assignment to something of another type is enough, and rows repeat.',
      fix: 'It is asked through the relation.',
      proof: { get: 'ipam/ip-addresses?vm_interfaces__isnull=true&address=10.0.0.254', shows: 'a row twice' },
    }),
  ),
  {
    id: 'repeated-rows',
    match: { base: ['has_interface_assignments', 'has_empty_module_bays'] },
    effect: { is: 'corrected', repeatsRows: true },
    about:
      "`has_interface_assignments`, `has_empty_module_bays`, `vlan` on interfaces, an app's own filters, and others",
    reason: 'A row comes once for each related row that matches, and is counted so.',
    fix: 'The distinct ids are read first.',
    proof: { get: 'ipam/ip-addresses?has_interface_assignments=true', shows: 'a row twice' },
  },
  ...Object.entries({
    any: /^(connected|is_\w+|assigned|max_depth|subtree|ancestors|descendants|available_for_cable|local_config_context_data|ip_addresses|primary_ip[46]|prefix(_exact|_and_descendants)?|within(_include)?|contains|present_in_vrf(_id)?|kind|termination_(\w_)?(id|type)|ip_version|ports|virtual_chassis_member|device_with_common_vc)$/,
    components: /^(device|location|rack|tenant)(_id)?$/,
  }).map(
    ([where, base]): Quirk => ({
      id: `distinct-rows-${where}`,
      types:
        where === 'components'
          ? [...MODULAR_COMPONENTS, 'dcim.interface', 'dcim.module', 'dcim.cable']
          : [
              ...MODULAR_COMPONENTS,
              ...['interface', 'module', 'cable', 'device', 'location', 'rackgroup', 'powerfeed'].map(
                (name) => `dcim.${name}`,
              ),
              ...['prefix', 'ipaddress', 'ipaddressrange', 'service'].map((name) => `ipam.${name}`),
              'virtualization.virtualmachine',
              'virtualization.vminterface',
            ],
      match: { base },
      effect: { is: 'corrected', repeatsRows: false },
      about: '`device` on components, `within`, `connected` and most other filters that were written by hand',
      reason: 'The document does not show that they give each row once.',
      fix: 'They are sent as they are.',
      proof: { get: 'dcim/interfaces?device=ash-router0', shows: 'some rows' },
    }),
  ),
];
