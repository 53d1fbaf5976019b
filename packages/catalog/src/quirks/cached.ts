import type { Condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const VALUES = '{values}';
const SAME: Condition = { '{key}': VALUES };
const PLACES = /^(site|region|site_group)(_id)?$/;
const SCOPED = ['ipam.prefix', 'virtualization.cluster', 'wireless.wirelesslan'];
const TERMINATIONS = ['circuits.circuittermination'];

const PORTS = [
  'consoleport',
  'consoleserverport',
  'devicebay',
  'frontport',
  'interface',
  'poweroutlet',
  'powerport',
  'rearport',
].map((model) => `dcim.${model}`);

/** Rows that copy their places from the site or location in the generic relation `via`, and keep them when it moves. */
function afterMoving(moved: 'site' | 'location', via: string, types: string[], name: string, until: string): Quirk[] {
  const label = `dcim.${moved}`;
  // A site calls its site group just `group`.
  const keys: [RegExp, Condition][] =
    moved === 'site'
      ? [
          [/^region(_id)?$/, SAME],
          [/^site_group(_id)?$/, { 'group{id}': VALUES }],
        ]
      : [[PLACES, SAME]];
  return keys.map(([base, far]) => {
    const place = far === SAME ? 'region' : 'site_group';
    return {
      id: `${via}-keeps-${place.replace('_', '-')}-of-moved-${moved}`,
      types,
      versions: { until },
      match: { base, lookup: /^n?$/ },
      effect: { is: 'remedied', suspects: { [`${via}_type`]: label }, ask: { [via]: { [label]: far } } },
      about: `${moved === 'site' ? `\`${place}\`` : '`site`, `region` and `site_group`'} on ${name}, after a ${moved} has moved`,
      reason: `Rows at a ${moved} that has moved are still listed under its former place.`,
      fix: `They are matched by where the ${moved} is now.`,
      proof: {
        get: `${via === 'scope' ? 'virtualization/clusters' : 'circuits/circuits'}?${place}=former&${moved}_id=<dcim/${moved}s?slug=moved-${moved === 'site' ? 'site' : 'room'}#id>`,
        shows: 'some rows',
      },
    };
  });
}

/** What a port's places are on its device, where `location` takes in child locations and `rack` is no filter. */
const ON_DEVICE: Readonly<Record<string, Condition>> = {
  site: SAME,
  location: { ...SAME, WHERE: { 'location.{by}': { in: VALUES } } },
  rack: { WHERE: { 'rack.{by}': { in: VALUES } } },
};

const BY_ENDS: Condition = { circuit_terminations: { some: SAME } };

/** Filters and fields that go by a copy which NetBox failed to make, or to keep up to date. */
export const CACHED_QUIRKS: readonly Quirk[] = [
  ...afterMoving('location', 'scope', SCOPED, 'prefixes, clusters and wireless LANs', '4.6.7'),
  ...afterMoving('location', 'termination', TERMINATIONS, 'circuit terminations', '4.6.9'),
  // Prefixes have always followed their site.
  ...afterMoving('site', 'scope', SCOPED.slice(1), 'clusters and wireless LANs', '4.4.9'),
  ...afterMoving('site', 'termination', TERMINATIONS, 'circuit terminations', '4.4.3'),
  ...['circuit', 'provider'].map(
    (model): Quirk => ({
      id: `${model}-keeps-place-of-ends`,
      types: [`circuits.${model}`],
      versions: { until: '4.6.9' },
      match: { base: PLACES, lookup: /^n?$/ },
      effect: {
        is: 'remedied',
        suspects: 'inherited',
        ask: model === 'circuit' ? BY_ENDS : { circuits: { some: BY_ENDS } },
      },
      about: `\`site\`, \`region\` and \`site_group\` on ${model}s, after a move`,
      reason: 'They go by the places that circuit terminations have copied.',
      fix: 'They are matched by where the terminations are now.',
      proof: { get: 'circuits/circuits?site=former&cid=moved-room', shows: 'some rows' },
    }),
  ),
  {
    id: 'vm-keeps-site-of-moved-location',
    types: ['virtualization.virtualmachine'],
    match: { base: PLACES, lookup: /^n?$/ },
    effect: {
      is: 'remedied',
      suspects: { cluster_id__n: 'null', cluster: { scope_type: 'dcim.location' } },
      ask: { cluster: { scope: { 'dcim.location': SAME } } },
    },
    about: '`site`, `region` and `site_group` on virtual machines, after a location has moved',
    reason: "A VM keeps its former site when its cluster's location moves to another.",
    fix: 'It is matched by where the location is now.',
    proof: { get: 'virtualization/virtual-machines?site=former&name=moved-room', shows: 'some rows' },
  },
  {
    id: 'vm-sorted-by-former-site',
    types: ['virtualization.virtualmachine'],
    effect: { is: 'sortedByClient', fields: /^site$/ },
    about: 'sorting virtual machines by `site`',
    reason: "A VM keeps its former site when its cluster's location moves to another.",
    fix: 'The client sorts by the corrected field.',
    proof: { get: 'virtualization/virtual-machines?site=former&name=moved-room', shows: 'some rows' },
  },
  {
    id: 'counted-at-former-place',
    types: ['dcim.site', 'dcim.region', 'dcim.sitegroup'],
    effect: { is: 'amended' },
    about: '`virtualmachine_count`, `prefix_count` and `circuit_count` of places, after a location has moved',
    reason: 'Rows are counted at the place that they have copied.',
    fix: 'The places that such rows have left or come to are counted again.',
    proof: { get: 'dcim/sites?slug=former', shows: { field: 'virtualmachine_count', is: 1 } },
  },
  ...Object.entries(ON_DEVICE).map(
    ([place, device]): Quirk => ({
      id: `ports-without-a-${place}`,
      types: PORTS,
      // No later release mends the rows that were made before 4.4.9.
      versions: { since: '4.3.6' },
      match: { base: [place, `${place}_id`], lookup: /^n?$/ },
      effect: {
        is: 'remedied',
        suspects: { OWN: { site_id: 'null' } },
        ask: { device },
      },
      about: `\`${place}\` on interfaces, ports and device bays`,
      reason: 'Those that NetBox 4.3.6 to 4.4.8 made from templates are in no place until their device is saved again.',
      fix: 'They are matched by their device.',
      proof: {
        get: 'dcim/interfaces?device=from-templates&site=echo-yard',
        shows: { missesRowsOf: 'dcim/interfaces?device=from-templates' },
        versions: { until: '4.4.9' },
      },
    }),
  ),
  ...(['site', 'location'] as const).map((place): Quirk => {
    const named = { '{by}': VALUES };
    const termination: Condition =
      place === 'site' ? { 'dcim.site': named, 'dcim.location': { site: named } } : { 'dcim.location': named };
    return {
      id: `cable-${place}-misses-circuit-ends`,
      types: ['dcim.cable'],
      versions: { until: '4.6.2' },
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: {
        is: 'remedied',
        // NetBox's own filter finds that type at either end.
        suspects: {
          OWN: { termination_a_type: 'circuits.circuittermination' },
          circuit_terminations: { some: { termination } },
        },
        ask: {},
      },
      about: `\`${place}\` on cables`,
      reason: `A cable is left out if its only ends at the ${place} are circuit terminations.`,
      fix: 'Such cables are added.',
      proof: {
        get: `dcim/cables?${place}_id=<dcim/${place}s?slug=loop-${place}#id>`,
        shows: { missesRowsOf: 'dcim/cables?label=between-circuits' },
      },
    };
  }),
  {
    id: 'circuit-keeps-former-end',
    types: ['circuits.circuit'],
    versions: { until: '4.5.5' },
    effect: { is: 'amended' },
    about: '`termination_a` and `termination_z` of circuits',
    reason: 'A termination that was moved to the other side, or to another circuit, still shows in its former place.',
    fix: 'It is null there.',
    proof: { get: 'circuits/circuits?cid=TURNED&termination_a_id__n=null', shows: 'some rows' },
  },
  ...[/^\d/, /^null$/].map(
    (values, isNull): Quirk => ({
      id: `circuit-found-by-former-end${isNull ? '-null' : ''}`,
      types: ['circuits.circuit'],
      versions: { until: '4.5.5' },
      match: { base: ['termination_a_id', 'termination_z_id'], lookup: /^n?$/ },
      effect: {
        is: 'remedied',
        values,
        suspects: { OWN: isNull ? { '{key}__n': 'null' } : SAME },
        ask: { WHERE: { '{stem}': { in: VALUES } } },
      },
      about: `${isNull ? "`'null'`" : 'an id'} on \`termination_a_id\` and \`termination_z_id\` of circuits`,
      reason: 'A termination that was moved still counts in its former place.',
      fix: 'It is judged by the corrected field.',
      proof: { get: 'circuits/circuits?cid=TURNED&termination_a_id__n=null', shows: 'some rows' },
    }),
  ),
  {
    id: 'bay-keeps-former-parent',
    types: ['dcim.modulebay'],
    versions: { until: '4.6.3' },
    match: { base: ['parent_id'], lookup: /^n?$/ },
    effect: {
      is: 'remedied',
      suspects: { module_id__n: 'null' },
      ask: { module: { WHERE: { module_bay: { in: VALUES } } } },
    },
    about: '`parent_id` on module bays',
    reason: 'The bays of a module that was moved keep its former bay as their parent.',
    fix: 'They are matched by the bay that the module is in now.',
    proof: { get: 'dcim/module-bays?parent_id=<dcim/module-bays?name=Former bay#id>', shows: 'some rows' },
  },
];
