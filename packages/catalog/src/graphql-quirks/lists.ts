import { advice, remedy } from '../remedy.js';
import { bySlug, list, proof } from './proofs.js';
import type { Proof, QuirkEntry } from './quirk.js';

const ENABLED = 'interfaces:{enabled:{exact:true}}';
const ALPHA = `filters:{${bySlug('alpha-site')}}`;
const vid = (value: number): string => `vid:{comparison_lookup:{exact:${value}}}`;
const AT_THE_ROOT = 'Query that list at the root with a filter on its parent.';

const TREE = '(Region|SiteGroup|Location|TenantGroup|ContactGroup|WirelessLANGroup)';
const pagesOf = (model: string): string =>
  `{${[0, 3, 6, 9, 12, 15].map((at) => `p${at}:${model}_list(pagination:{offset:${at},limit:3}){id}`).join(' ')}}`;

/** A generic relation without a name for the way back, by which NetBox would have grouped the rows. */
const UNGROUPED = /\.contacts: ContactAssignmentType$/;
const SHARED_LIMIT: Proof = {
  query: '{circuit_list{contacts(pagination:{limit:1}){id}}}',
  gives: 'otherRows',
  truth: '{circuit_list{contacts{id}}}',
};

const TIED_ORDER = {
  effect: 'note',
  reason: "Rows of this type can tie in NetBox's order, so pages by `offset` may repeat or skip one.",
  fix: advice`Use ${remedy('use', 'iterateGraphql', '`iterateGraphql`', 'REST for this list')}.`,
  proofs: [{ query: pagesOf('mac_address'), gives: 'repeats', versions: { until: '4.3.6' } }],
} as const;

/** Lists that repeat rows, stop short, or are empty for a reason that they do not give. */
export const LISTS: readonly QuirkEntry[] = [
  {
    id: 'undeclared-variable',
    match: { rule: 'undeclaredVariable' },
    reason: 'The operation does not declare this variable, so NetBox would ignore it.',
    fix: 'Declare and use it, or leave it out. <nearest>',
    proofs: [{ query: '{device_list{id}}', variables: { tenant_id: 1 }, gives: 'everything' }],
  },
  {
    id: 'repeated-rows',
    match: { rule: 'repeatedRows' },
    effect: 'rewrite',
    reason: 'A filter on a relation to many rows returns an object once for each related row.',
    fix: 'The client adds `DISTINCT: true`.',
    proofs: [
      proof('device', ENABLED, 'repeats', `${ENABLED},DISTINCT:true`),
      proof('device', `NOT:{NOT:{${ENABLED}}}`, 'repeats', `${ENABLED},DISTINCT:true`),
    ],
  },
  {
    id: 'repeated-rows-in-nested-page',
    match: { rule: 'repeatedPagedRows' },
    versions: { until: '4.6.8' },
    reason: 'A nested list with `pagination` and a filter on a relation to many rows repeats rows, even with DISTINCT.',
    fix: AT_THE_ROOT,
    proofs: [
      {
        query: `{site_list(${ALPHA}){devices(filters:{${ENABLED},DISTINCT:true},pagination:{limit:3}){id}}}`,
        gives: 'repeats',
      },
    ],
  },
  {
    id: 'repeated-rows-in-nested-list',
    match: { rule: 'repeatedNestedRows' },
    versions: { since: '4.5.5', until: '4.6.8' },
    reason: 'A nested list with a filter on a relation to many rows repeats rows, even with DISTINCT.',
    fix: AT_THE_ROOT,
    proofs: [{ query: `{site_list(${ALPHA}){devices(filters:{${ENABLED},DISTINCT:true}){id}}}`, gives: 'repeats' }],
  },
  {
    id: 'filter-back-to-parent',
    // The exceptions lead to the parent's type by another table.
    match: { rule: 'rejoinedParent', on: /^(?!\w+\.(\w+_as_untagged|import\w+: export|export\w+: import))/ },
    reason: 'Inside this list, NetBox tests `<key>` against the parent alone, not against all that a row has.',
    fix: advice`Query the list at the root, or use ${remedy('use', 'getObjects')} with filters on the included list.`,
    proofs: [
      {
        query: `{vlan_list(filters:{${vid(20)}}){interfaces_as_tagged(filters:{tagged_vlans:{${vid(30)}}}){id}}}`,
        gives: 'nothing',
        truth: list('interface', `tagged_vlans:{${vid(30)}}`),
      },
    ],
  },
  {
    id: 'page-across-parents',
    match: { rule: 'pagedAcrossParents', on: UNGROUPED },
    reason: 'NetBox counts `pagination` on this list across all parents together, so some lose their rows.',
    fix: 'Leave `pagination` out, or select the list from one object, by its id.',
    proofs: [SHARED_LIMIT],
  },
  {
    id: 'page-cap-across-parents',
    match: { rule: 'cappedAcrossParents', on: UNGROUPED },
    versions: { since: '4.5.5' },
    effect: 'note',
    reason: "These lists together stop at the server's page size of <size> rows, so any of them may have more.",
    fix: advice`Read fewer parents at a time${remedy('pass', 'pageSize', ' (`pageSize` in `iterateGraphql`)')}, or query the list at the root.`,
    // The page size is applied as a limit, and the seed is too small to reach it.
    proofs: [SHARED_LIMIT],
  },
  {
    id: 'pagination-without-limit',
    match: { rule: 'missingLimit' },
    reason: "Without a `limit`, `pagination` stops without a sign at 100 rows, or at the server's page size.",
    fix: advice`Give a \`limit\`${remedy('use', 'iterateGraphql', ', or read a whole root list with `iterateGraphql`')}.`,
    proofs: [{ query: '{interface_list(pagination:{offset:0}){id}}', gives: 'hundred', versions: { until: '4.5.5' } }],
  },
  {
    id: 'zero-limit',
    match: { rule: 'zeroLimit' },
    versions: { since: '4.5.5' },
    reason: 'NetBox takes `limit: 0` as a full page.',
    fix: 'Give a positive limit, or leave the list out.',
    proofs: [{ query: '{site_list(pagination:{limit:0}){id}}', gives: 'everything' }],
  },
  {
    id: 'negative-offset',
    match: { rule: 'negativeOffset' },
    reason: 'A negative offset fails at the root, and shortens a nested page.',
    fix: 'Give an offset of 0 or more.',
    proofs: [{ query: '{site_list(pagination:{offset:-1,limit:3}){id}}', gives: 'error' }],
  },
  {
    id: 'page-cap',
    match: { rule: 'pageCap' },
    versions: { since: '4.5.5' },
    effect: 'note',
    reason: "The list stops at the server's page size of <size> rows, and may have more.",
    fix: advice`${remedy('use', 'iterateGraphql', 'Read it as the root list of `iterateGraphql`, or page', 'Page')} it with \`pagination\`.`,
    // The seed has no list that long; the same lines of NetBox turn a limit of 0 into the page size.
    proofs: [{ query: '{tenant_list(pagination:{limit:0}){id}}', gives: 'everything' }],
  },
  {
    id: 'tied-mac-order',
    match: { rule: 'tiedOrder', on: / MACAddressType$/ },
    versions: { until: '4.3.6' },
    ...TIED_ORDER,
  },
  {
    id: 'tied-address-order',
    match: { rule: 'tiedOrder', on: / IPAddressType$/ },
    versions: { until: '4.6.8' },
    ...TIED_ORDER,
    proofs: [{ query: pagesOf('ip_address'), gives: 'repeats' }],
  },
  {
    id: 'tied-order',
    // Sorted by columns that need not be unique, as MAC addresses were.
    match: {
      rule: 'tiedOrder',
      on: / (Contact|JournalEntry|Cluster|VirtualChassis|VirtualDeviceContext|L2VPNTermination|(Export|Config)Template|TableConfig)Type$/,
    },
    ...TIED_ORDER,
  },
  {
    id: 'direct-members',
    match: {
      rule: 'directMembers',
      on: new RegExp(
        String.raw`^${TREE}Type\.(sites|devices|racks|tenants|contacts|wireless_lans|prefixes|clusters):|^SiteType\.prefixes:`,
      ),
    },
    effect: 'note',
    reason: 'The list holds direct assignments only.',
    fix: 'The REST filter also matches descendants.',
    proofs: [
      {
        query: `{region_list(filters:{${bySlug('north')}}){sites{id}}}`,
        gives: 'otherRows',
        truth: 'dcim/sites/?region=north',
      },
    ],
  },
  {
    id: 'uncovered-union-member',
    match: { rule: 'uncoveredMember' },
    effect: 'note',
    reason: 'The query selects nothing from <type>, so such an object holds only `__typename`, which the client adds.',
    fix: 'Add `... on <type> { … }`.',
    proofs: [{ query: '{interface_list{link_peers{... on InterfaceType{name}}}}', gives: 'emptyObject' }],
  },
  {
    id: 'hidden-type',
    match: { rule: 'hiddenType' },
    effect: 'note',
    reason: 'This token may not view <type>, and GraphQL shows a hidden object as null or leaves it out.',
    fix: "Give the token's user the view permission.",
    proofs: [
      { query: '{device_list{rack{id}}}', gives: 'nothing', truth: '{device_list{rack{id}}}', restricted: true },
    ],
  },
  {
    id: 'deleted-object',
    match: { rule: 'deletedObject' },
    effect: 'note',
    reason: '`<name>` holds <type> <ids>, which has been deleted or is hidden from this token.',
    fix: 'Read custom_fields by REST, which leaves a deleted object out.',
    proofs: [{ query: '{site_list(filters:{slug:{exact:"orphaned"}}){custom_fields}}', gives: 'deletedId' }],
  },
  {
    id: 'unknown-reference',
    match: { rule: 'unknownReference' },
    effect: 'note',
    reason: 'No rows. NetBox answers the same when the object that `<key>` names does not exist.',
    fix: 'Check that it does.',
    proofs: [{ query: list('device', 'tenant_id:2000000000'), gives: 'nothing' }],
  },
];
