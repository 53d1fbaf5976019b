import { advice, remedy } from '../remedy.js';
import { bySlug, list, proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

const NORTH = list('region', bySlug('north'));
const ROUTER = list('device', 'name:{exact:"alpha-rtr1"}');
const GENERIC_IDS =
  /^\w+\.(scope|(assigned_|changed_|related_|parent_|action_)?object|termination|component|member)_id$|^FHRPGroupAssignment\.(interface_id|(device|virtual_machine)(_id)?)$/;

/** Filters that follow a relation to the wrong place. */
export const RELATIONS: readonly QuirkEntry[] = [
  {
    id: 'tenant-group-id',
    match: { path: /^(?!ConfigContext\.)\w+\.tenant_group_id$/, type: /^TreeNodeFilter$/ },
    reason: 'The model has no such column, so NetBox matches nothing.',
    fix: 'Write `tenant: {group: {slug: {exact: "…"}}}`, or use the REST filter tenant_group_id, which includes subgroups.',
    proofs: [
      {
        ...proof(
          'site',
          'tenant_group_id:{id:$id,match_type:EXACT}',
          'nothing',
          `tenant:{group:{${bySlug('logistics')}}}`,
        ),
        id: list('tenant_group', bySlug('logistics')),
      },
    ],
  },
  {
    id: 'tree-below-relation',
    match: { type: /^TreeNodeFilter$/, below: 'relation' },
    reason: 'A tree filter below a relation matches nothing.',
    fix: 'Use it at the top of its own list and select the related rows from there, or use a REST filter such as region_id.',
    proofs: [
      {
        ...proof(
          'device',
          'site:{region_id:{id:$id,match_type:SELF_AND_DESCENDANTS}}',
          'nothing',
          'dcim/devices/?region_id=$id',
        ),
        id: NORTH,
      },
    ],
  },
  {
    id: 'direct-assignment',
    match: {
      path: /\.(?!(parent|children|AND|OR|NOT)$)\w+$/,
      type: /^(Region|SiteGroup|Location|TenantGroup|ContactGroup|WirelessLANGroup|DeviceRole)Filter$/,
    },
    effect: 'note',
    reason: '`<key>` matches direct assignments only.',
    fix: 'The REST filter also matches descendants.',
    proofs: [proof('site', `region:{${bySlug('north')}}`, 'otherRows', 'dcim/sites/?region=north')],
  },
  {
    id: 'nesting-ignored',
    match: { path: /^(IPAddress\.(parent|assigned)|IPRange\.parent)$/, below: 'relation' },
    versions: { until: '4.4.5' },
    reason: 'NetBox applies `<key>` to the outermost model, wherever it stands.',
    fix: 'Use `<key>` at the top of the list of addresses or ranges, and select the related rows from there.',
    proofs: [
      proof(
        'ip_address',
        'nat_inside:{parent:["10.20.1.0/24"]}',
        'otherRows',
        'nat_inside:{address:{starts_with:"10.20.1."}}',
      ),
    ],
  },
  {
    id: 'nesting-ignored-by-contains',
    match: { path: /^(Prefix|IPRange)\.contains$/, below: 'relation' },
    versions: { since: '4.3.6', until: '4.4.5' },
    reason: 'NetBox applies `<key>` to the outermost model, wherever it stands.',
    fix: 'Use `<key>` at the top of the list of prefixes or ranges, and select the related rows from there.',
    proofs: [proof('tenant', 'prefixes:{contains:["10.20.1.5"]}', 'error')],
  },
  {
    id: 'dead-ends-are-connected',
    match: { path: /^Interface\.connected$/ },
    versions: { since: '4.4.1' },
    effect: 'note',
    reason: 'A path that ends nowhere counts as connected.',
    fix: advice`Use ${remedy('use', 'getObjects')}, whose filter \`connected\` leaves those out.`,
    proofs: [
      proof(
        'interface',
        'connected:true,name:{in_list:["eth0","eth1"]},device:{name:{exact:"alpha-rtr1"}}',
        'otherRows',
        'name:{exact:"eth0"},device:{name:{exact:"alpha-rtr1"}}',
      ),
    ],
  },
  {
    id: 'contacts-are-assignments',
    match: { path: /^(?!ContactGroup\.)\w+\.contacts$/, type: /^ContactFilter$/ },
    versions: { until: '4.4.2' },
    reason: 'This filter is typed as a contact, but NetBox applies it to the contact assignment.',
    fix: 'Query `contact_assignment_list(filters: {contact: …})` and select `object`, or use the REST filter contact.',
    proofs: [
      {
        ...proof('site', 'contacts:{id:$id}', 'otherRows', 'dcim/sites/?contact=$id'),
        id: list('contact', 'name:{exact:"Reception"}'),
      },
    ],
  },
  {
    id: 'l2vpns-are-terminations',
    match: { path: /\.l2vpn_terminations$/, type: /^L2VPNFilter$/ },
    reason: 'This filter is typed as an L2VPN, but NetBox applies it to the termination.',
    fix: 'Query `l2vpn_termination_list(filters: {l2vpn: …})` and select `assigned_object`, or use the REST filter l2vpn_id.',
    proofs: [proof('vlan', 'l2vpn_terminations:{name:{exact:"x"}}', 'error')],
  },
  {
    id: 'id-without-its-type',
    match: { path: GENERIC_IDS, test: 'lacksItsType' },
    reason: '`<key>` is compared without the type of the object, so objects of other types with the same id match too.',
    fix: 'Add `<form>`, or use REST.',
    proofs: [
      {
        ...proof('prefix', 'scope_id:$id', 'otherRows', 'scope_id:$id,scope_type:{model:{exact:"site"}}'),
        id: list('site', bySlug('alpha-site')),
      },
      {
        ...proof(
          'fhrp_group_assignment',
          'device_id:["$id"]',
          'otherRows',
          'device_id:["$id"],interface_type:{model:{exact:"interface"}}',
        ),
        id: ROUTER,
      },
    ],
  },
];
