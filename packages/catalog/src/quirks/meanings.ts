import type { NoteCondition } from '../model.js';
import { ANY, advice, type Condition, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const COMPONENTS = [
  'consoleport',
  'consoleserverport',
  'coolingintake',
  'coolingoutflow',
  'devicebay',
  'frontport',
  'interface',
  'inventoryitem',
  'modulebay',
  'poweroutlet',
  'powerport',
  'rearport',
].map((model) => `dcim.${model}`);

export const MEASURED_TYPES = [
  'dcim.cable',
  'circuits.circuit',
  'wireless.wirelesslink',
  'dcim.devicetype',
  'dcim.moduletype',
  'dcim.rack',
  'dcim.racktype',
];
export const MEASURES = /^(length|distance|(max_)?weight|outer_(width|height|depth))$/;
const WITHOUT_UNIT: NoteCondition = { without: ['length_unit', 'distance_unit', 'weight_unit', 'outer_unit'] };

function hasChildren(type: string): NoteCondition {
  return { type, finds: { parent: { '{by}': '{values}' } } };
}

const NAMED: Condition = { '{by}': ANY };

/** `location` leaves out child locations on these types, and `form` takes them in. */
function flatLocation(name: string, types: readonly string[], form: Condition, end = ''): Quirk {
  return {
    id: `flat-location-of-${name.split(' ')[0]}`,
    types,
    match: { base: ['location', 'location_id'], lookup: /^n?$/ },
    effect: { is: 'noted', when: hasChildren('dcim.location') },
    about: `\`location\` on ${name}`,
    reason: 'Child locations are not included here, unlike on devices.',
    fix: advice`To include them, use ${condition(form)}${end}.`,
    proof: {
      get: 'dcim/interfaces?location_id=<dcim/locations?parent_id__n=null#parent.id>',
      shows: { missesRowsOf: 'dcim/interfaces?location_id=<dcim/locations?parent_id__n=null#id>' },
    },
  };
}

/** Filters that work, with a meaning that surprises. */
export const MEANING_QUIRKS: readonly Quirk[] = [
  {
    id: 'negation-keeps-unset',
    match: { nullable: true, lookup: /^n$/ },
    effect: { is: 'noted', when: 'never' },
    about: '`__n` on a field that can be unset',
    reason: 'Rows where {base} is unset are included.',
    fix: '',
    proof: {
      get: 'dcim/devices?tenant_id__n=<tenancy/tenants#id>',
      shows: { includesRowsOf: 'dcim/devices?tenant_id=null' },
    },
  },
  {
    id: 'instant-equality',
    match: { base: ['created', 'last_updated'], kinds: ['datetime'], lookup: /^n?$/ },
    effect: { is: 'noted' },
    about: 'equality on `created` and `last_updated`',
    reason: 'Instants are compared to the microsecond, which a Date does not hold.',
    fix: 'For a period use {base}__gte with {base}__lt.',
    proof: { get: 'dcim/sites?created=<dcim/sites#created|milliseconds>', shows: 'no row' },
  },
  {
    id: 'last-updated-misses',
    match: { base: ['last_updated'], kinds: ['datetime'], lookup: /^gte?$/ },
    effect: { is: 'noted' },
    about: 'a lower bound on `last_updated`',
    reason: 'It moves only when the row itself is saved: not when a related object is renamed, or a tag is deleted.',
    fix: 'For every change, deletions too, read the changelog.',
    proof: {
      get: 'dcim/devices?name=masterless&last_updated__gte=<dcim/sites?name=Renamed later#last_updated>',
      shows: 'no row',
    },
  },
  {
    id: 'pruned-changes',
    types: ['core.objectchange'],
    match: { base: ['time_after', 'time_before'] },
    effect: { is: 'noted', when: { olderThanKept: 'time' } },
    about: 'a period in the changelog',
    reason: 'NetBox deletes changes after CHANGELOG_RETENTION, 90 days by default, and keeps none from that far back.',
    fix: 'No rows from then does not mean that nothing changed.',
    proof: { get: 'core/object-changes?time_before=2000-01-01T00:00:00Z', shows: 'no row' },
  },
  {
    id: 'pruned-jobs',
    types: ['core.job'],
    match: { base: ['created', 'started', 'completed'], lookup: /^(after|before)$/ },
    effect: { is: 'noted', when: { olderThanKept: 'created' } },
    about: 'a period in the list of jobs',
    reason: 'NetBox deletes jobs after JOB_RETENTION, 90 days by default, and keeps none from that far back.',
    fix: 'No rows from then does not mean that nothing ran.',
    proof: { get: 'core/jobs?created__before=2000-01-01T00:00:00Z', shows: 'no row' },
  },
  {
    id: 'shared-names',
    match: {
      base: ['device', 'rack', 'virtual_machine', 'interface', 'vminterface', 'cluster'],
      kinds: ['reference'],
      lookup: /^$/,
    },
    effect: { is: 'noted', when: 'sharedName' },
    about: '`device`, `rack`, `interface` and other names that need not be unique',
    reason: 'Every {base} of that name matches, and names need not be unique.',
    fix: 'For one, use {base}_id.',
    proof: {
      get: 'dcim/front-ports?device=patch-panel',
      shows: { includesRowsOf: 'dcim/front-ports?device=patch-panel&site=bravo-depot' },
    },
  },
  flatLocation('components and modules', [...COMPONENTS, 'dcim.module'], { device: { location: NAMED } }),
  flatLocation(
    'cables',
    ['dcim.cable'],
    { interfaces: { some: { device: { location: NAMED } } } },
    ', or the like for other ports',
  ),
  flatLocation('circuits', ['circuits.circuit'], { circuit_terminations: { some: { '{base}': ANY } } }),
  {
    id: 'flat-region',
    types: ['vpn.l2vpntermination'],
    match: { base: ['region', 'region_id'] },
    effect: { is: 'noted', when: hasChildren('dcim.region') },
    about: '`region` on L2VPN terminations',
    reason: 'Child regions are not included here, unlike on sites.',
    fix: advice`To include them, use ${condition({ assigned_object: { 'dcim.interface': { '{base}': ANY }, 'virtualization.vminterface': { virtual_machine: { '{base}': ANY } }, 'ipam.vlan': { site: { '{base}': ANY } } } })}.`,
    proof: {
      get: 'vpn/l2vpn-terminations?region=north',
      shows: { missesRowsOf: 'vpn/l2vpn-terminations?region=north-coast' },
    },
  },
  {
    id: 'flat-device-role',
    types: COMPONENTS,
    match: { base: ['device_role', 'device_role_id'] },
    effect: { is: 'noted', when: hasChildren('dcim.devicerole') },
    about: '`device_role` on components',
    reason: 'Child roles are not included here, unlike on devices.',
    fix: advice`To include them, use ${condition({ device: { role: NAMED } })}.`,
    proof: {
      get: 'dcim/interfaces?device_role=network',
      shows: { missesRowsOf: 'dcim/interfaces?device_role=router' },
    },
  },
  {
    id: 'nested-modules',
    types: ['dcim.module'],
    match: { base: ['module_bay_id'] },
    effect: { is: 'noted', when: { type: 'dcim.modulebay', finds: { parent_id: '{values}' } } },
    about: '`module_bay_id` on modules',
    reason: "Modules in the bays of that bay's module are included.",
    fix: advice`For that bay alone, use ${condition({ WHERE: { module_bay: ANY } })}.`,
    proof: {
      get: 'dcim/modules?module_bay_id=<dcim/modules?id=<dcim/module-bays?parent_id__n=null#module.id>#module_bay.id>',
      shows: { includesRowsOf: 'dcim/modules?module_bay_id=<dcim/module-bays?parent_id__n=null#id>' },
    },
  },
  {
    id: 'one-sided-pass-through',
    match: { base: ['pass_through_ports'] },
    effect: { is: 'remedied', values: /false/, ask: { OWN: { '{key}': true } } },
    about: '`pass_through_ports`',
    reason: 'A row with only front ports, or only rear ports, matches both true and false.',
    fix: 'For false, the rows that match true are left out.',
    proof: {
      get: 'dcim/module-types?model=rear-only&pass_through_ports=false',
      shows: { includesRowsOf: 'dcim/module-types?model=rear-only&pass_through_ports=true' },
    },
  },
  {
    id: 'connected-dead-ends',
    versions: { until: '4.5.10' },
    match: { base: ['connected'] },
    effect: { is: 'corrected' },
    about: '`connected`',
    reason: 'A path that ends nowhere counts as connected.',
    fix: 'The paths of the rows that count as connected are read, and those that end nowhere change sides.',
    proof: { get: 'dcim/interfaces?connected=true&device=alpha-rtr1&name=eth1', shows: 'some rows' },
  },
  {
    id: 'chassis-addresses',
    types: ['ipam.ipaddress', 'dcim.macaddress', 'ipam.fhrpgroupassignment'],
    match: { base: ['device', 'device_id'] },
    effect: { is: 'noted', when: { type: 'dcim.virtualchassis', finds: { 'master{id}': '{values}' } } },
    about: '`device` on IP addresses, MAC addresses and FHRP group assignments',
    reason: "For the master of a virtual chassis, rows on its members' interfaces are included.",
    fix: '',
    proof: {
      get: 'ipam/ip-addresses?device=alpha-sw1',
      shows: { includesRowsOf: 'ipam/ip-addresses?device=alpha-sw2' },
    },
  },
  {
    id: 'units-ignored',
    types: MEASURED_TYPES,
    match: { base: MEASURES },
    effect: { is: 'noted', when: WITHOUT_UNIT },
    about: '`length`, `distance`, `weight` and rack dimensions',
    reason: 'The bare number is compared, whatever its unit: 50 cm is more than 2 km.',
    fix: 'Filter by the unit too.',
    proof: { get: 'dcim/cables?length__gt=10&length_unit=cm', shows: 'some rows' },
  },
  {
    id: 'contact-halves',
    match: { base: ['contact_role'], lookup: /^$/ },
    effect: { is: 'noted', when: { beside: ['contact', 'contact_group'] } },
    about: '`contact_role`',
    reason: 'Beside contact or contact_group, different assignments can satisfy each.',
    fix: advice`For one assignment, use ${condition({ contact_assignments: { some: { contact_id: ANY, role_id: ANY } } })}.`,
    proof: {
      get: 'dcim/sites?contact=<tenancy/contacts?name=Reception#id>&contact_role=<tenancy/contact-roles?name=Technical#id>',
      shows: 'some rows',
    },
  },
  {
    id: 'context-assignment',
    types: ['extras.configcontext'],
    match: {
      base: /^(region|site|location|device_type|device_role|platform|cluster|tenant|tag)(_group|_type)?(_id)?$/,
      lookup: /^$/,
    },
    effect: { is: 'noted', when: 'empty' },
    about: '`site`, `tenant` and the other assignments of config contexts',
    reason: 'It finds contexts assigned to exactly that object, not all that apply to it.',
    fix: '',
    proof: {
      get: 'extras/config-contexts?site=alpha-site',
      shows: { missesRowsOf: 'extras/config-contexts?name=Everywhere' },
    },
  },
  {
    id: 'webhook-url-substring',
    types: ['extras.webhook'],
    match: { base: ['payload_url'] },
    effect: { is: 'noted' },
    about: '`payload_url` on webhooks',
    reason: 'It matches substrings, in any case.',
    fix: '',
    proof: { get: 'extras/webhooks?payload_url=HTTP', shows: 'every row' },
  },
  {
    id: 'search-text',
    match: { base: ['q'] },
    effect: { is: 'noted', when: 'never' },
    about: '`q`',
    reason: 'It looks for one substring in a few fields that differ by type.',
    fix: 'To identify an object, use an exact filter.',
    proof: { get: 'dcim/devices?q=<dcim/devices#device_type.manufacturer.name>', shows: 'no row' },
  },
];
