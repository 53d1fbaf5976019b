import type { Catalog } from '../catalog.js';
import type { Link, Relation } from '../relations.js';

const PREFIX = 'ipam.prefix';

/** The types that lie in prefixes: the fields with their addresses, and what a prefix calls them. */
const CONTAINED: Readonly<Record<string, { from: readonly string[]; children: string }>> = {
  'ipam.ipaddress': { from: ['address'], children: 'child_addresses' },
  'ipam.iprange': { from: ['start_address', 'end_address'], children: 'child_ranges' },
  'ipam.ipaddressrange': { from: ['start_address', 'end_address'], children: 'child_ranges' },
  [PREFIX]: { from: ['prefix'], children: 'child_prefixes' },
};

/** `parent_prefix`, and its ways back. Where a product stores that link as `parent`, these are other names for it. */
export function containment({ types }: Catalog, label: string): Relation[] {
  if (!(PREFIX in types)) return [];
  return Object.entries(CONTAINED).flatMap(([holder, { from, children }]) => {
    const fields = types[holder]?.fields;
    if (!fields || (label !== holder && label !== PREFIX)) return [];
    const isStrict = holder === PREFIX;
    const insideBy = isStrict ? 'within' : 'parent';
    const derived = {
      is: 'container',
      from,
      of: 'prefix',
      space: 'vrf',
      isStrict,
      holdersBy: 'contains',
      insideBy,
    } as const;
    const stored = { holder, target: PREFIX, field: 'parent', isList: false };
    const links: Link[] = [fields.parent?.target === PREFIX ? stored : { ...stored, field: 'parent_prefix', derived }];
    return [
      ...(label === holder ? [{ name: 'parent_prefix', direction: 'forward', toMany: false, links } as const] : []),
      ...(label === PREFIX ? [{ name: children, direction: 'backward', toMany: true, links } as const] : []),
    ];
  });
}
