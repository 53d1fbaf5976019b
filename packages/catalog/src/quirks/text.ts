import { ANY, advice, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const PARTS =
  'consoleport consoleserverport devicebay frontport interface inventoryitem modulebay poweroutlet powerport rearport';

/** The types whose names are sorted naturally. PostgreSQL takes their ß for SS, but not the ß in a value. */
const NATURALLY_SORTED = Object.entries({
  circuits: 'provider providernetwork',
  dcim: `device powerfeed powerpanel rack site virtualchassis virtualdevicecontext ${PARTS} ${PARTS.replace(/\w+/g, '$&template')}`,
  ipam: 'asnrange routetarget vlangroup vrf',
  tenancy: 'contact tenant tenantgroup',
  virtualization: 'cluster virtualdisk virtualmachine',
  vpn: 'ikepolicy ikeproposal ipsecpolicy ipsecprofile ipsecproposal l2vpn tunnel',
  wireless: 'wirelesslangroup',
}).flatMap(([app, models]) => models.split(' ').map((model) => `${app}.${model}`));

const MACHINES = ['dcim.device', 'virtualization.virtualmachine'];

const SHARP_S = {
  versions: { until: '4.7.1' },
  effect: { is: 'corrected', missesSharpS: true },
  reason: 'A value with ß matches no name, unless the database was created with an ICU locale.',
  fix: 'It is sent with ss too.',
} as const;

/** Searches and comparisons of text that miss what they seem to cover. */
export const TEXT_QUIRKS: readonly Quirk[] = [
  {
    ...SHARP_S,
    id: 'sharp-s-in-lookup',
    types: NATURALLY_SORTED,
    match: { base: ['name'], lookup: /^n?i(c|e|sw|ew)$/ },
    about: '`name__ic` and the other lookups that ignore case, on sites, devices, tenants and many more',
    proof: { get: 'dcim/devices?name__ic=straße', shows: 'no row' },
  },
  {
    ...SHARP_S,
    id: 'sharp-s-in-search',
    types: NATURALLY_SORTED,
    match: { base: ['q'] },
    about: '`q` on sites, devices, tenants and many more',
    proof: { get: 'dcim/devices?q=straße', shows: 'no row' },
  },
  {
    ...SHARP_S,
    id: 'sharp-s-in-name',
    types: MACHINES,
    match: { base: ['name'], lookup: /^n?$/ },
    about: '`name` on devices and virtual machines',
    proof: { get: 'dcim/devices?name=Hauptstraße', shows: 'no row' },
  },
  {
    id: 'mac-spelling-in-search',
    types: ['dcim.macaddress'],
    match: { base: ['q'] },
    effect: { is: 'corrected', alsoAs: { kind: 'macPart', key: 'q' } },
    about: '`q` on MAC addresses',
    reason: 'It finds an address only in colon form.',
    fix: 'Another spelling is searched for in colon form too.',
    proof: {
      get: 'dcim/mac-addresses?q=02ab.cd00.1122',
      shows: { missesRowsOf: 'dcim/mac-addresses?q=02:ab:cd:00:11:22' },
    },
  },
  {
    id: 'wwn-in-search',
    types: ['dcim.interface'],
    match: { base: ['q'] },
    effect: { is: 'corrected', alsoAs: { kind: 'wwn', key: 'wwn' } },
    about: '`q` on interfaces',
    reason: 'It does not look at the WWN.',
    fix: 'Text that spells a WWN is looked for in `wwn` too.',
    proof: {
      get: 'dcim/interfaces?q=50:01:43:80:AB:CD:00:11',
      shows: { missesRowsOf: 'dcim/interfaces?wwn=50:01:43:80:AB:CD:00:11' },
    },
  },
  {
    id: 'address-spelling-in-search',
    types: ['ipam.ipaddress'],
    match: { base: ['q'] },
    effect: { is: 'corrected', alsoAs: { kind: 'address', key: 'q' } },
    about: '`q` on IP addresses',
    reason: 'It finds an IPv6 address only in its shortest form.',
    fix: 'Another spelling is searched for in that form too.',
    proof: { get: 'ipam/ip-addresses?q=2001:0db8:', shows: { missesRowsOf: 'ipam/ip-addresses?q=2001:db8:' } },
  },
  {
    id: 'search-by-whole-address',
    types: MACHINES,
    versions: { since: '4.5.3' },
    match: { base: ['q'] },
    // The start of an IPv4 address, or of an IPv6 address whose first group has four digits.
    effect: {
      is: 'noted',
      when: {
        value: String.raw`^(\d{1,3}\.){1,3}$|^(\d{1,3}\.){1,2}\d{1,3}$|^[\da-fA-F]{4}(:[\da-fA-F]{1,4}){0,6}:$|^[\da-fA-F]{4}(:[\da-fA-F]{1,4}){1,6}$`,
      },
    },
    about: '`q` on devices and virtual machines',
    reason: 'A primary address matches only if it is given whole.',
    fix: advice`For part of one, use ${condition({ OR: [{ primary_ip4: { q: ANY } }, { primary_ip6: { q: ANY } }] })}.`,
    proof: { get: 'dcim/devices?q=10.20.1.', shows: 'no row' },
  },
  {
    id: 'extra-choices-only',
    types: ['extras.customfieldchoiceset'],
    match: { base: ['choice'] },
    effect: { is: 'noted' },
    about: '`choice` on choice sets',
    reason: 'It looks only in extra_choices, not in base choices such as countries, and matches labels too.',
    fix: advice`For the sets that have a list of base choices, use ${condition({ base_choices: ANY })}.`,
    proof: {
      get: 'extras/custom-field-choice-sets?choice=NO&choice=Gold Tier',
      shows: { sameAs: 'extras/custom-field-choice-sets?name=Tiers' },
    },
  },
];
