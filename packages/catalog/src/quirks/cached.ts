import type { ProbeStep } from '../model.js';
import type { Quirk } from './quirk.js';

type PlaceKind = 'site' | 'region' | 'site_group';

/** A kind of row that keeps a copy of its site, region and site group. */
interface Holder {
  readonly id: string;
  readonly name: string;
  readonly types: readonly string[];
  /** The list that proves it. */
  readonly list: string;
  /** The generic relation to its place, and the type that has it where that is not the one being read. */
  readonly relation: 'scope' | 'termination';
  readonly type?: string;
}

const SCOPED: Holder = {
  id: 'scope',
  name: 'prefixes, clusters and wireless LANs',
  types: ['ipam.prefix', 'virtualization.cluster', 'wireless.wirelesslan'],
  list: 'virtualization/clusters',
  relation: 'scope',
};

/** Prefixes have always followed their site. */
const SCOPED_BUT_PREFIXES: Holder = { ...SCOPED, name: 'clusters and wireless LANs', types: SCOPED.types.slice(1) };

const CIRCUITS: Holder = {
  id: 'circuit',
  name: 'circuits, their terminations and providers',
  types: ['circuits.circuit', 'circuits.circuittermination', 'circuits.provider'],
  list: 'circuits/circuits',
  relation: 'termination',
  type: 'circuits.circuittermination',
};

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

/** Finds a row that is in the place and is not listed there, or one that is listed there and has left. */
function strays({ type, relation }: Holder, moved: 'site' | 'location', place: PlaceKind): ProbeStep[][] {
  const [key, own] = [`${place}_id`, type ? { type } : {}];
  const onMoved = moved === 'site' && place === 'site_group' ? 'group_id' : key;
  return [
    [
      { type: `dcim.${moved}`, key: onMoved },
      { ...own, key: `${moved}_id`, outside: key },
    ],
    [
      { ...own, key, with: { [`${relation}_type`]: `dcim.${moved}` }, take: `${relation}_id` },
      { type: `dcim.${moved}`, key: 'id', outside: onMoved },
    ],
  ];
}

function afterMoving(moved: 'site' | 'location', holder: Holder, until: string): Quirk[] {
  const places: PlaceKind[] = moved === 'site' ? ['region', 'site_group'] : ['site', 'region', 'site_group'];
  const slug = moved === 'site' ? 'moved-site' : 'moved-room';
  return places.map((place) => {
    const words = place.replace('_', ' ');
    return {
      id: `${holder.id}-keeps-${words.replace(' ', '-')}-of-moved-${moved}`,
      types: holder.types,
      versions: { until },
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: { is: 'noted', when: { finds: strays(holder, moved, place) } },
      about: `\`${place}\` on ${holder.name}, after a ${moved} has moved`,
      reason: `Rows at a ${moved} that has moved are still listed under its former ${words}, until they are saved again.`,
      fix: `Read the ${moved}s of the ${words}, and filter by ${moved}_id${moved === 'location' ? ' for the rows at them' : ''}.`,
      proof: {
        get: `${holder.list}?${place}=former&${moved}_id=<dcim/${moved}s?slug=${slug}#id>`,
        shows: 'some rows',
      },
    };
  });
}

/** Filters and fields that go by a copy which NetBox failed to make, or to keep up to date. */
export const CACHED_QUIRKS: readonly Quirk[] = [
  ...afterMoving('location', SCOPED, '4.6.7'),
  ...afterMoving('location', CIRCUITS, '4.6.9'),
  ...afterMoving('site', SCOPED_BUT_PREFIXES, '4.4.9'),
  ...afterMoving('site', CIRCUITS, '4.4.3'),
  {
    id: 'vm-keeps-site-of-moved-location',
    types: ['virtualization.virtualmachine'],
    match: { base: /^(site|region|site_group)(_id)?$/, lookup: /^n?$/ },
    effect: {
      is: 'corrected',
      copiedFrom: [
        { relation: 'cluster', type: 'virtualization.cluster' },
        { relation: 'scope', type: 'dcim.location' },
      ],
    },
    about: '`site`, `region` and `site_group` on virtual machines, after a location has moved',
    reason: "A VM keeps its former site when its cluster's location moves to another.",
    fix: "Such a VM is matched by that location, if the token may view clusters and locations. Its `site` field stays NetBox's.",
    proof: { get: 'virtualization/virtual-machines?site=former&name=moved-room', shows: 'some rows' },
  },
  {
    id: 'ports-without-a-place',
    types: PORTS,
    // No later release mends the rows that were made before 4.4.9.
    versions: { since: '4.3.6' },
    match: { base: /^(site|location|rack)(_id)?$/, lookup: /^n?$/ },
    effect: { is: 'noted', when: { finds: [[{ with: { site_id: 'null' } }]] } },
    about: '`site`, `location` and `rack` on interfaces, ports and device bays',
    reason: 'Those that NetBox 4.3.6 to 4.4.8 made from templates are in no place until their device is saved again.',
    fix: 'Read the devices by {base}, and pass their ids as device_id.',
    proof: {
      get: 'dcim/interfaces?device=from-templates&site=echo-yard',
      shows: { missesRowsOf: 'dcim/interfaces?device=from-templates' },
      versions: { until: '4.4.9' },
    },
  },
  ...(['site', 'location'] as const).map(
    (place): Quirk => ({
      id: `cable-${place}-misses-circuit-ends`,
      types: ['dcim.cable'],
      versions: { until: '4.6.2' },
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: {
        is: 'noted',
        when: {
          finds: [
            [
              { type: 'circuits.circuittermination', key: `${place}_id`, with: { cabled: 'true' } },
              { key: 'circuittermination_id', outside: `${place}_id` },
            ],
          ],
        },
      },
      about: `\`${place}\` on cables`,
      reason: `A cable is left out if its only ends at the ${place} are circuit terminations.`,
      fix: `For those, read circuits.circuittermination by ${place}_id, and pass the ids as circuittermination_id.`,
      proof: {
        get: `dcim/cables?${place}_id=<dcim/${place}s?slug=loop-${place}#id>`,
        shows: { missesRowsOf: 'dcim/cables?label=between-circuits' },
      },
    }),
  ),
  {
    id: 'circuit-keeps-former-end',
    types: ['circuits.circuit'],
    versions: { until: '4.5.5' },
    effect: { is: 'fieldNoted', fields: /^termination_[az]$/, on: 'select', when: 'never' },
    about: '`termination_a` and `termination_z` of circuits',
    reason: 'A termination that was moved to the other side, or to another circuit, still shows in its former place.',
    fix: 'Read circuits.circuittermination by circuit_id.',
    proof: { get: 'circuits/circuits?cid=TURNED&termination_a_id__n=null', shows: 'some rows' },
  },
  {
    id: 'bay-keeps-former-parent',
    types: ['dcim.modulebay'],
    versions: { until: '4.6.3' },
    match: { base: ['parent_id'], lookup: /^$/ },
    effect: { is: 'noted', when: 'never' },
    about: '`parent_id` on module bays',
    reason: 'The bays of a module that was moved keep its former bay as their parent.',
    fix: 'Use module_id.',
    proof: { get: 'dcim/module-bays?parent_id=<dcim/module-bays?name=Former bay#id>', shows: 'some rows' },
  },
];
