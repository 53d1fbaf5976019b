import { ANY, advice, type Condition, condition, type Example } from '../remedy.js';
import type { Quirk } from './quirk.js';

const VALUES = '{values}';

/** The scopes of a VLAN group that lie in a place. `onSite` is the place's condition on a site. */
function scopesIn(onSite: Condition, value: Example): Condition {
  return { 'dcim.site': onSite, 'dcim.location': { '{key}': value }, 'dcim.rack': { '{key}': value } };
}

function toInclude(...branches: Condition[]): Quirk['fix'] {
  return advice`To include those, use ${condition({ OR: branches })}.`;
}

/** A site calls its site group just `group`. */
function onSite(place: string): Condition {
  return { [place.replace('site_', '')]: { '{by}': ANY } };
}

/** Rows whose place is known only through another object, which NetBox's filters do not follow. */
export const PLACEMENT_QUIRKS: readonly Quirk[] = [
  {
    id: 'vlan-site',
    types: ['ipam.vlan'],
    match: { base: ['site', 'site_id'], lookup: /^$/ },
    effect: {
      is: 'noted',
      when: { finds: { site_id: 'null', group: { scope: scopesIn({ '{by}': VALUES }, VALUES) } } },
    },
    about: '`site` on VLANs',
    reason: 'A VLAN that belongs to the site through its group is left out.',
    fix: toInclude({ site: { '{by}': ANY } }, { group: { scope: scopesIn({ '{by}': ANY }, ANY) } }),
    proof: {
      get: 'ipam/vlans?site_id=<ipam/vlan-groups?scope_type=dcim.site#scope_id>',
      shows: { missesRowsOf: 'ipam/vlans?group_id=<ipam/vlan-groups?scope_type=dcim.site#id>' },
    },
  },
  ...['region', 'site_group'].map(
    (place): Quirk => ({
      id: `vlan-${place.replace('_', '-')}`,
      types: ['ipam.vlan'],
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: { is: 'noted', when: { finds: { site_id: 'null', group: { OWN: { scope_id__gt: 0 } } } } },
      about: `\`${place}\` on VLANs`,
      reason: "It goes by a VLAN's own site, so a VLAN that is placed only through its group is left out.",
      fix: toInclude(
        { site: onSite(place) },
        {
          group: {
            scope: {
              [`dcim.${place.replace('_', '')}`]: { OR: [{ '{by}': ANY }, { 'ancestor{id}': ANY }] },
              ...scopesIn(onSite(place), ANY),
            },
          },
        },
      ),
      proof: {
        get: 'ipam/vlans?region_id=<dcim/sites?id=<ipam/vlan-groups?scope_type=dcim.site#scope_id>#region.id>',
        shows: { missesRowsOf: 'ipam/vlans?group_id=<ipam/vlan-groups?scope_type=dcim.site#id>' },
      },
    }),
  ),
  ...(['region', 'site_group'] as const).map(
    (place): Quirk => ({
      id: `vm-${place.replace('_', '-')}`,
      types: ['virtualization.virtualmachine'],
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: {
        is: 'noted',
        when: { finds: { site_id: 'null', cluster: { '{key}': VALUES } } },
      },
      about: `\`${place}\` on virtual machines`,
      reason: "It goes by a VM's own site, so a VM that is placed only through its cluster is left out.",
      fix: toInclude({ site: onSite(place) }, { cluster: { '{key}': ANY } }),
      proof: {
        get: `virtualization/virtual-machines?${place}_id=<virtualization/clusters?name=In a ${place}#scope_id>`,
        shows: { missesRowsOf: `virtualization/virtual-machines?name=in-a-${place}` },
      },
    }),
  ),
  {
    id: 'chassis-without-master',
    types: ['dcim.virtualchassis'],
    match: { base: /^(region|site_group|site|tenant)(_id)?$/, lookup: /^$/ },
    effect: { is: 'noted', when: { finds: { master_id: 'null', member_count__gt: 0 } } },
    about: '`site`, `region`, `site_group` and `tenant` on virtual chassis',
    reason: 'It goes by the master, so a chassis that has none is left out.',
    fix: advice`To go by any member, use ${condition({ devices: { some: { '{key}': ANY } } })}.`,
    proof: {
      get: 'dcim/virtual-chassis?site_id=<dcim/devices?name=masterless#site.id>',
      shows: { missesRowsOf: 'dcim/virtual-chassis?name=No master' },
    },
  },
];
