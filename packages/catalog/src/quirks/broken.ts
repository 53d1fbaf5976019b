import type { Condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const VALUES = '{values}';
const BY_VALUES = 'The values of the rows that the other filters leave are read and judged.';
const remedied = (ask: Condition): Quirk['effect'] => ({ is: 'remedied', ask });

/** From 4.5 a port or its template lists the ports at its other side, by id. */
function mappedPorts(model: 'port' | 'porttemplate', side: string, other: string): Quirk {
  const onDevice = model === 'port' && { device: { [`${other}_ports`]: { some: { id: VALUES } } } };
  return {
    id: `mapped-${side}-${model}-ids`,
    types: [`dcim.${side}${model}`],
    versions: { since: '4.5', until: '4.7.3' },
    match: { base: [`${other}_port_id`], lookup: /^n?$/ },
    effect: {
      is: 'remedied',
      rule: { takesNull: false, target: { type: `dcim.${other}${model}`, by: 'id' } },
      ask: { ...onDevice, WHERE: { [`${other}_ports.${other}_port`]: { in: VALUES } } },
    },
    about: `\`${other}_port_id\` on ${side} ${model === 'port' ? 'ports' : 'port templates'}`,
    reason: 'It crashes NetBox.',
    fix: BY_VALUES,
    proof: { get: 'dcim/front-ports?rear_port_id=<dcim/rear-ports#id>', shows: { status: 500 } },
  };
}

/** Every VLAN has a number, so the number is empty on the rows that `ask` finds to have no VLAN. */
function withoutVlan(type: string, name: string, base: string, ask: Condition): Quirk {
  const list = `${type.split('.')[0]}/${name.toLowerCase().replace(' ', '-')}`;
  return {
    id: `typed-empty-vid-of-${type.split('.')[1]}`,
    types: [type],
    versions: { until: '4.7.3' },
    match: { base: [base], lookup: /^empty$/ },
    effect: remedied(ask),
    about: `\`${base}__empty\` on ${name}`,
    reason: 'NetBox rejects true and false here, and crashes on the declared type.',
    fix: 'It asks whether the row has such a VLAN.',
    proof: { get: `${list}?${base}__empty=true`, shows: { status: 400 } },
  };
}

/** A filter on the items of a list of numbers. */
function listOfNumbers(base: string, rest: Pick<Quirk, 'types' | 'versions' | 'proof'>): Quirk[] {
  const common = {
    ...rest,
    reason: `NetBox compares the whole list of ${base}s with the number, so it misjudges a row with several.`,
  };
  return [
    {
      ...common,
      id: `${base}-negation`,
      match: { base: [base], lookup: /^n$/ },
      effect: { is: 'remedied' },
      about: `\`${base}__n\``,
      fix: 'The rows that the bare key finds are left out.',
    },
    {
      ...common,
      id: `${base}-bounds`,
      match: { base: [base], lookup: /^[gl]te?$/ },
      effect: remedied({ WHERE: { '{base}s': { '{lookup}': '{value}' } } }),
      about: `a bound on \`${base}\``,
      fix: 'A row matches if one of its numbers does.',
    },
  ];
}

/** Filters that NetBox declares, and that crash, do nothing or test the wrong thing. */
export const BROKEN_QUIRKS: readonly Quirk[] = [
  {
    id: 'typed-empty',
    versions: { until: '4.7.3' },
    match: { typedEmpty: true, hasField: true, lookup: /^empty$/ },
    effect: remedied({ WHERE: { '{base}': { isNull: true } } }),
    about: 'an `__empty` that is not declared as a boolean',
    reason: 'NetBox rejects true and false here, and crashes on the declared type.',
    fix: BY_VALUES,
    proof: { get: 'dcim/sites?created__empty=true', shows: { status: 400 } },
  },
  withoutVlan('ipam.prefix', 'prefixes', 'vlan_vid', { vlan_id: 'null' }),
  withoutVlan('ipam.vlan', 'VLANs', 'qinq_svlan_vid', { qinq_svlan_id: 'null' }),
  withoutVlan('vpn.l2vpntermination', 'L2VPN terminations', 'vlan_vid', {
    WHERE: { assigned_object_type: { not: 'ipam.vlan' } },
  }),
  {
    id: 'typed-empty-without-field',
    versions: { until: '4.7.3' },
    match: { base: /(?<!vlan_vid)$/, typedEmpty: true, hasField: false, lookup: /^empty$/ },
    effect: { is: 'refused' },
    about: 'such an `__empty` as `depth__empty`, which is not declared as a boolean and names no field',
    reason: 'NetBox rejects true and false here, and crashes on the declared type.',
    fix: 'Leave it out: every row has that value.',
    proof: { get: 'ipam/prefixes?depth__empty=true', shows: { status: 400 } },
  },
  {
    id: 'provider-account',
    versions: { until: '4.7.3' },
    types: ['circuits.circuit', 'circuits.virtualcircuit'],
    match: { base: ['provider_account'], lookup: /^n?$/ },
    effect: { is: 'remedied', rule: { takesNull: false }, ask: { provider_account: { account: VALUES } } },
    about: '`provider_account` on circuits and virtual circuits',
    reason: 'It crashes NetBox.',
    fix: 'The accounts are read first.',
    proof: { get: 'circuits/circuits?provider_account=<circuits/provider-accounts#account>', shows: { status: 500 } },
  },
  {
    id: 'group-assignment-search',
    versions: { until: '4.7.3' },
    types: ['circuits.circuitgroupassignment'],
    match: { base: ['q'] },
    effect: remedied({
      OR: [
        { member: { 'circuits.circuit': { cid__ic: VALUES }, 'circuits.virtualcircuit': { cid__ic: VALUES } } },
        { group: { name__ic: VALUES } },
      ],
    }),
    about: '`q` on circuit group assignments',
    reason: 'It crashes NetBox.',
    fix: "The text is looked for in the circuit's id and the group's name, as later releases do.",
    proof: { get: 'circuits/circuit-group-assignments?q=a', shows: { status: 500 } },
  },
  {
    id: 'tunnel-termination-search',
    versions: { until: '4.7.3' },
    types: ['vpn.tunneltermination'],
    match: { base: ['q'] },
    effect: remedied({ tunnel: { name__ic: VALUES } }),
    about: '`q` on tunnel terminations',
    reason: 'NetBox ignores it.',
    fix: "The text is looked for in the tunnel's name, as later releases do.",
    proof: { get: 'vpn/tunnel-terminations?q=no-such-text', shows: 'every row' },
  },
  {
    id: 'location-search',
    versions: { until: '4.5.5' },
    types: ['dcim.location'],
    match: { base: ['q'] },
    effect: { is: 'corrected', alone: true },
    about: '`q` beside another filter on locations',
    reason: 'It crashes NetBox, or a location whose facility matches escapes the other filters.',
    fix: 'The search is sent alone, and the other filters are applied to the ids that it finds.',
    proof: { get: 'dcim/locations?q=a&id=<dcim/locations#id>', shows: { status: 500 } },
  },
  {
    id: 'installed-module',
    versions: { until: '4.7.3' },
    types: ['dcim.modulebay'],
    match: { base: ['installed_module_id'], lookup: /^n?$/ },
    effect: { is: 'remedied', rule: { takesNull: false }, ask: { modules: { some: { id: VALUES } } } },
    about: '`installed_module_id` on module bays',
    reason: 'NetBox looks the id up among module bays, and then crashes.',
    fix: 'The modules are read first.',
    proof: { get: 'dcim/module-bays?installed_module_id=<dcim/module-bays#id>', shows: { status: 500 } },
  },
  {
    id: 'template-port-ids',
    types: ['dcim.frontporttemplate'],
    versions: { until: '4.4.9' },
    match: { base: ['rear_port_id'], lookup: /^n?$/ },
    effect: {
      is: 'remedied',
      rule: { target: { type: 'dcim.rearporttemplate', by: 'id' } },
      ask: { WHERE: { rear_port: { in: VALUES } } },
    },
    about: '`rear_port_id` on front port templates',
    reason: 'It crashes NetBox.',
    fix: BY_VALUES,
    proof: {
      get: 'dcim/front-port-templates?rear_port_id=<dcim/rear-ports#id>',
      shows: { status: 500 },
      versions: { except: { since: '4.5', until: '4.7.3' } },
    },
  },
  {
    id: 'rear-port-template-ids',
    types: ['dcim.frontporttemplate'],
    versions: { since: '4.4.9', except: { since: '4.5', until: '4.7.3' } },
    match: { base: ['rear_port_id'] },
    effect: { is: 'corrected', target: { type: 'dcim.rearporttemplate', by: 'id' } },
    about: '`rear_port_id` on front port templates',
    reason: 'It takes the id of a template, not of a port.',
    fix: 'An error says so.',
    proof: { get: 'dcim/front-port-templates?rear_port_id=<dcim/rear-port-templates#id>', shows: { status: 200 } },
  },
  {
    id: 'front-port-template-ids',
    types: ['dcim.rearporttemplate'],
    versions: { since: '4.7.3' },
    match: { base: ['front_port_id'] },
    effect: { is: 'corrected', target: { type: 'dcim.frontporttemplate', by: 'id' } },
    about: '`front_port_id` on rear port templates',
    reason: 'It takes the id of a template, not of a port.',
    fix: 'An error says so.',
    proof: {
      get: 'dcim/rear-port-templates?front_port_id=<dcim/front-port-templates#id>',
      shows: { missesRowsOf: 'dcim/rear-port-templates' },
    },
  },
  ...(['port', 'porttemplate'] as const).flatMap((model) => [
    mappedPorts(model, 'front', 'rear'),
    mappedPorts(model, 'rear', 'front'),
  ]),
  ...listOfNumbers('unit', {
    types: ['dcim.rackreservation'],
    proof: { get: 'dcim/rack-reservations?unit__n=10', shows: { includesRowsOf: 'dcim/rack-reservations?unit=10' } },
  }),
  ...listOfNumbers('port', {
    versions: { until: '4.7' },
    types: ['ipam.service', 'ipam.servicetemplate'],
    proof: { get: 'ipam/services?port__n=80', shows: { includesRowsOf: 'ipam/services?port=80' } },
  }),
  {
    id: 'data-file',
    versions: { until: '4.7.3' },
    match: { base: ['data_file_id'], lookup: /^n?$/ },
    effect: remedied({ WHERE: { data_file: { in: VALUES } } }),
    about: '`data_file_id`',
    reason: 'NetBox looks the id up among data sources, and then crashes.',
    fix: BY_VALUES,
    proof: { get: 'extras/config-contexts?data_file_id=<core/data-sources#id>', shows: { status: 500 } },
  },
];
