import type { Quirk } from '../../quirks/quirk.js';
import { ANY, advice, type Condition, condition } from '../../remedy.js';
import { MODULAR_COMPONENTS } from './references.js';

const BARE_KEY = /^$/;
const AT_LOCATION: Condition = { location: ANY };

function flatLocation(what: string, types: readonly string[], below: Condition, list: string): Quirk {
  return {
    id: `flat-location-${what}`,
    types,
    match: { base: ['location', 'location_id'], lookup: /^n?$/ },
    effect: { is: 'noted', when: { type: 'dcim.location', finds: { parent: '{values}' } } },
    about: `\`location\` on ${what}`,
    reason: 'Here it leaves out the locations below that one, which it takes in on devices.',
    fix: advice`For those too, use ${condition(below)}.`,
    proof: { get: `${list}?location=Norland`, shows: 'no row' },
  };
}

/** Sound meanings that may surprise. */
export const MEANING_QUIRKS: readonly Quirk[] = [
  {
    id: 'shared-names',
    match: {
      kinds: ['reference'],
      target: [
        ...['location', 'rack', 'rackgroup', 'device', 'devicetype', 'moduletype', 'powerpanel', 'interface'].map(
          (name) => `dcim.${name}`,
        ),
        'virtualization.virtualmachine',
        'virtualization.vminterface',
        'ipam.vlan',
        'ipam.vrf',
        'ipam.prefix',
      ],
      lookup: /^n?$/,
    },
    effect: { is: 'noted', when: 'sharedName' },
    about: '`location`, `rack`, `device`, `device_type` and other names that need not be unique',
    reason: 'Every row of that name counts, and names need not be unique.',
    fix: 'For one, give its id.',
    proof: {
      get: 'dcim/devices?rack=R1',
      shows: { includesRowsOf: 'dcim/devices?rack=<dcim/racks?name=R1#id>' },
    },
  },
  flatLocation(
    'components',
    [...MODULAR_COMPONENTS, 'dcim.interface', 'dcim.devicebay', 'dcim.inventoryitem'],
    { device: AT_LOCATION },
    'dcim/interfaces',
  ),
  flatLocation('cables', ['dcim.cable'], { interfaces: { some: { device: AT_LOCATION } } }, 'dcim/cables'),
  flatLocation('virtual chassis', ['dcim.virtualchassis'], { master: AT_LOCATION }, 'dcim/virtual-chassis'),
  ...Object.entries<Condition>({
    'dcim.interface': { device: { name: ANY } },
    'ipam.ipaddress': { interfaces: { some: { device: { name: ANY } } } },
  }).map(
    ([type, own]): Quirk => ({
      id: `chassis-members-${type}`,
      types: [type],
      match: { base: ['device', 'device_id'], lookup: BARE_KEY },
      effect: { is: 'noted', when: { type: 'dcim.virtualchassis', finds: { master: '{values}' } } },
      about: `\`device\` on \`${type}\``,
      reason: "For the master of a virtual chassis, its members' interfaces count too.",
      fix: advice`For its own alone, use ${condition(own)}.`,
      proof: {
        get: 'dcim/interfaces?device=dun-h-switch1',
        shows: { includesRowsOf: 'dcim/interfaces?device=dun-h-switch2&mgmt_only=false' },
      },
    }),
  ),
  {
    id: 'search',
    match: { base: ['q'] },
    effect: { is: 'noted', when: 'never' },
    about: '`q`',
    reason: 'It looks for the whole text in a few fields, which differ by type.',
    fix: 'For one field, use its `__ic`.',
    proof: { get: 'dcim/devices?q=sn000', shows: { includesRowsOf: 'dcim/devices?serial=sn000' } },
  },
  {
    id: 'search-by-network',
    types: ['ipam.prefix', 'ipam.ipaddress'],
    match: { base: ['q'] },
    effect: { is: 'noted', when: { value: '^[\\d.:a-fA-F]+/\\d+$' } },
    about: 'a CIDR in `q` on prefixes and addresses',
    reason: 'The search leaves the mask out.',
    fix: advice`For a network, use ${condition({ prefix: ANY })}.`,
    proof: { get: 'ipam/prefixes?q=10.0.1.0/26', shows: { sameAs: 'ipam/prefixes?q=10.0.1.0' } },
  },
  {
    id: 'json-as-text',
    match: { base: /^(napalm_args|model_constraints|extra_(config|attributes|options)|headers)$/, hasField: true },
    effect: { is: 'noted' },
    about: '`napalm_args`, `extra_config` and other fields that hold JSON',
    reason: 'It looks for the text anywhere in the JSON, in any case.',
    fix: advice`For one value, use ${condition({ WHERE: { '{base}.KEY': ANY } })}.`,
    proof: { get: 'vpn/vpns?extra_attributes=HUB', shows: 'some rows' },
  },
];
