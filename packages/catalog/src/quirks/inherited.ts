import type { Condition } from '../remedy.js';
import type { Quirk } from './quirk.js';

function contextOfAParent(tree: 'location' | 'platform'): Pick<Quirk, 'id' | 'effect' | 'reason' | 'fix'> {
  return {
    id: `context-of-parent-${tree}`,
    effect: { is: 'amended' },
    reason: `A context that is assigned to a parent ${tree} is left out, though one of a parent region applies.`,
    fix: 'The contexts are merged again, with that one.',
  };
}

/** The location of the VM's cluster, and those up to this many levels above it. */
function aboveCluster(levels: number): Condition {
  const own = { clusters: { some: { virtual_machines: { some: { id: '{values}' } } } } };
  return levels === 0 ? own : { OR: [own, { locations: { some: aboveCluster(levels - 1) } }] };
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
    effect: {
      is: 'remedied',
      suspects: { group: { scope_type: 'dcim.location' } },
      ask: { OR: [{ OWN: { '{key}': '{values}' } }, { group: { scope: { 'dcim.location': aboveCluster(5) } } }] },
    },
    about: '`available_on_virtualmachine` on VLANs',
    reason: "The VLANs of a group at the cluster's location are left out.",
    fix: 'They are added, with those of up to five locations above it.',
    proof: {
      get: 'ipam/vlans?available_on_virtualmachine=<virtualization/virtual-machines?name=bravo-gw1#id>',
      shows: { missesRowsOf: 'ipam/vlans?name=In the cage' },
    },
  },
];
