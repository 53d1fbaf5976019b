import { ANY_KEYS, advice, condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

function contextOfAParent(tree: 'location' | 'platform'): Pick<Quirk, 'id' | 'effect' | 'reason' | 'fix'> {
  const assigned = { [`${tree}_id__n`]: 'null', is_active: 'true' };
  return {
    id: `context-of-parent-${tree}`,
    effect: {
      is: 'fieldNoted',
      fields: /^config_context$/,
      on: 'select',
      when: {
        finds: [
          [
            { type: 'extras.configcontext', with: assigned, take: `${tree}s.id` },
            { type: `dcim.${tree}`, key: 'parent_id' },
          ],
        ],
      },
    },
    reason: `A context that is assigned to a parent ${tree} is left out, though one of a parent region applies.`,
    fix: `Read extras.configcontext by ${tree}_id, with the ids of the parents.`,
  };
}

/** What earlier releases do not hand down from a place or a parent. */
export const INHERITED_QUIRKS: readonly Quirk[] = [
  {
    ...contextOfAParent('location'),
    types: ['dcim.device'],
    versions: { until: '4.4.1' },
    about: '`config_context` of devices in a child location',
    proof: { get: 'dcim/devices?name=alpha-rtr1', shows: { omits: 'config_context.from_hall' } },
  },
  {
    ...contextOfAParent('platform'),
    types: ['dcim.device', 'virtualization.virtualmachine'],
    versions: { since: '4.4', until: '4.5' },
    about: '`config_context` of devices and virtual machines with a child platform',
    proof: {
      get: 'dcim/devices?name=from-templates',
      shows: { omits: 'config_context.from_platform' },
      versions: { since: '4.4' },
    },
  },
  {
    id: 'vlans-of-cluster-location',
    types: ['ipam.vlan'],
    versions: { until: '4.3.2' },
    match: { base: ['available_on_virtualmachine'] },
    effect: { is: 'noted', when: { finds: [[{ type: 'ipam.vlangroup', with: { scope_type: 'dcim.location' } }]] } },
    about: '`available_on_virtualmachine` on VLANs',
    reason: "The VLANs of a group at the cluster's location are left out.",
    fix: advice`For those, add an OR with ${condition({ group: { scope: { 'dcim.location': ANY_KEYS } } })}.`,
    proof: {
      get: 'ipam/vlans?available_on_virtualmachine=<virtualization/virtual-machines?name=bravo-gw1#id>',
      shows: { missesRowsOf: 'ipam/vlans?name=In the cage' },
    },
  },
];
