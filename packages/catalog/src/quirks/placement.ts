import type { ProbeStep } from '../model.js';
import { ANY_KEYS, advice, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

const VLANS_WITHOUT_SITE: ProbeStep = { type: 'ipam.vlan', key: 'group_id', with: { site_id: 'null' } };
const VMS_WITHOUT_SITE: ProbeStep = {
  type: 'virtualization.virtualmachine',
  key: 'cluster_id',
  with: { site_id: 'null' },
};

function groupsScopedTo(type: string): ProbeStep {
  return { type: 'ipam.vlangroup', key: 'scope_id', with: { scope_type: type } };
}

/** Rows whose place is known only through another object, which NetBox's filters do not follow. */
export const PLACEMENT_QUIRKS: readonly Quirk[] = [
  {
    id: 'vlan-site',
    types: ['ipam.vlan'],
    match: { base: ['site', 'site_id'], lookup: /^$/ },
    effect: {
      is: 'noted',
      when: {
        finds: [
          [groupsScopedTo('dcim.site'), VLANS_WITHOUT_SITE],
          [{ type: 'dcim.location', key: 'site_id' }, groupsScopedTo('dcim.location'), VLANS_WITHOUT_SITE],
          [{ type: 'dcim.rack', key: 'site_id' }, groupsScopedTo('dcim.rack'), VLANS_WITHOUT_SITE],
        ],
      },
    },
    about: '`site` on VLANs',
    reason: 'A VLAN that belongs to the site through its group is left out.',
    fix: "available_at_site includes the groups of the site; for those of its locations and racks, put a condition on the group's scope.",
    proof: {
      get: 'ipam/vlans?site_id=<ipam/vlan-groups?scope_type=dcim.site#scope_id>',
      shows: { missesRowsOf: 'ipam/vlans?group_id=<ipam/vlan-groups?scope_type=dcim.site#id>' },
    },
  },
  {
    id: 'vlan-region',
    types: ['ipam.vlan'],
    match: { base: /^(region|site_group)(_id)?$/, lookup: /^$/ },
    effect: {
      is: 'noted',
      when: { finds: [[{ type: 'ipam.vlangroup', with: { scope_id__gt: '0' } }, VLANS_WITHOUT_SITE]] },
    },
    about: '`region` and `site_group` on VLANs',
    reason: "It goes by a VLAN's own site, so a VLAN that is placed only through its group is left out.",
    fix: advice`For those, add an OR with ${condition({ group: { scope: { 'dcim.site': ANY_KEYS } } })}, for each type of scope that you mean.`,
    proof: {
      get: 'ipam/vlans?region_id=<dcim/sites?id=<ipam/vlan-groups?scope_type=dcim.site#scope_id>#region.id>',
      shows: { missesRowsOf: 'ipam/vlans?group_id=<ipam/vlan-groups?scope_type=dcim.site#id>' },
    },
  },
  ...(['region', 'site_group'] as const).map(
    (place): Quirk => ({
      id: `vm-${place.replace('_', '-')}`,
      types: ['virtualization.virtualmachine'],
      match: { base: [place, `${place}_id`], lookup: /^$/ },
      effect: {
        is: 'noted',
        when: { finds: [[{ type: 'virtualization.cluster', key: `${place}_id` }, VMS_WITHOUT_SITE]] },
      },
      about: `\`${place}\` on virtual machines`,
      reason: "It goes by a VM's own site, so a VM that is placed only through its cluster is left out.",
      fix: `For those, read the clusters by ${place}_id, and pass their ids as cluster_id.`,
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
    effect: { is: 'noted', when: { finds: [[{ with: { master_id: 'null', member_count__gt: '0' } }]] } },
    about: '`site`, `region`, `site_group` and `tenant` on virtual chassis',
    reason: 'It goes by the master, so a chassis that has none is left out.',
    fix: 'For those, read the devices by {base}, and take their virtual_chassis.',
    proof: {
      get: 'dcim/virtual-chassis?site_id=<dcim/devices?name=masterless#site.id>',
      shows: { missesRowsOf: 'dcim/virtual-chassis?name=No master' },
    },
  },
];
