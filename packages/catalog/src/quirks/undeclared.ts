import { ANY, advice, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const IGNORED = 'NetBox ignores {key} here and would return every row.';

/** Keys that callers expect, where the nearest spelling is not the right advice. */
export const UNDECLARED_QUIRKS: readonly Quirk[] = [
  {
    id: 'addresses-in-a-prefix',
    types: ['ipam.ipaddress', 'ipam.iprange'],
    effect: { is: 'expected', keys: ['prefix', 'prefix_id', 'within', 'within_include', 'subnet', 'network'] },
    about: '`prefix` and `within` on IP addresses and ranges',
    reason: IGNORED,
    fix: advice`Use parent, as in ${condition({ parent: '10.0.0.0/24' })}.`,
    proof: { get: 'ipam/ip-addresses?prefix=203.0.113.254/31', shows: 'every row' },
  },
  {
    id: 'prefixes-in-a-prefix',
    types: ['ipam.prefix'],
    effect: { is: 'expected', keys: ['parent', 'parent_id'] },
    about: '`parent` on prefixes',
    reason: IGNORED,
    fix: 'Use within, or within_include to get the parent too.',
    proof: { get: 'ipam/prefixes?parent=203.0.113.254/31', shows: 'every row' },
  },
  {
    id: 'addresses-at-a-site',
    types: ['ipam.ipaddress'],
    effect: { is: 'expected', keys: ['site', 'site_id'] },
    about: '`site` on IP addresses',
    reason: IGNORED,
    fix: advice`For those on its devices, use ${condition({ assigned_object: { 'dcim.interface': { site: ANY } } })}. For those in a network, use parent.`,
    proof: { get: 'ipam/ip-addresses?site_id=<dcim/sites#id>', shows: 'every row' },
  },
  {
    id: 'module-attributes',
    types: ['dcim.moduletype'],
    effect: { is: 'family', prefix: 'attr_', ask: { WHERE: { 'attributes.{name}': { in: '{values}' } } } },
    about: '`attr_NAME` on module types',
    reason: 'NetBox filters by attribute without declaring it, and answers a wrong name or type with no rows.',
    fix: 'The attributes are read and judged. A name that no row has gives a warning.',
    proof: { get: 'dcim/module-types?attr_no_such_name=8', shows: 'no row' },
  },
  {
    id: 'saved-filters',
    effect: { is: 'expected', keys: ['filter', 'filter_id'] },
    about: 'saved filters: `filter`, `filter_id`',
    reason: 'NetBox ignores an unknown saved filter, and merges a known one with OR, unchecked.',
    fix: 'Give the conditions themselves as filters; extras.savedfilter shows them.',
    proof: { get: 'dcim/devices?filter=no-such-filter', shows: 'every row' },
  },
];
