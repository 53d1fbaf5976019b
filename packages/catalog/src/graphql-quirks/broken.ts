import { advice, remedy } from '../remedy.js';
import type { VersionRange } from '../version.js';
import { bySlug, list, proof } from './proofs.js';
import type { Proof, QuirkEntry } from './quirk.js';

const ANY = '{created:{is_null:false}}';
const COMPONENTS = '(console_(server_)?port|power_(outlet|port)|(front|rear)_port|(device|module)_bay)';

function brokenField(id: string, path: RegExp, fix: string, failing: Proof, versions?: VersionRange): QuirkEntry {
  const reason = 'NetBox declares the filter `<key>` but fails on it.';
  return { id, match: { path }, ...(versions && { versions }), reason, fix, proofs: [failing] };
}

function fails(model: string, filters: string): Proof {
  return proof(model, filters, 'error');
}

const FROM_OTHER_SIDE = 'Query the related list itself, and select its parent.';
const USE_REST = 'Use a REST filter instead.';

/**
 * Filters that validate and then raise. Where the release that mended one is unknown, the range ends just after the
 * last that is known to fail: a newer one is left to speak for itself.
 */
export const BROKEN: readonly QuirkEntry[] = [
  brokenField(
    'changelog-filter',
    /^\w+\.changelog$/,
    'Use `changelogs()`.',
    fails('site', 'changelog:{user_name:{exact:"x"}}'),
    { until: '4.6.4' },
  ),
  brokenField(
    'tenant-group-filter',
    /^(?!Tenant\.)\w+\.tenant_group$/,
    'Write `tenant: {group: …}`.',
    fails('site', `tenant_group:${ANY}`),
  ),
  brokenField(
    'component-filters',
    new RegExp(
      String.raw`^(Device|Module)\.${COMPONENTS}s$|^(Device|Module)Type\.(${COMPONENTS}|interface|inventory_item)_templates$`,
    ),
    FROM_OTHER_SIDE,
    fails('device', `console_ports:${ANY}`),
    { until: '4.5.5' },
  ),
  brokenField(
    'missing-relations',
    /^(Module\.(modules|device_bays)|ModuleType\.device_bay_templates|Interface\.vcdcs|VirtualMachine\.virtual_disks|Service\.ip_addresses)$/,
    FROM_OTHER_SIDE,
    fails('virtual_machine', `virtual_disks:${ANY}`),
  ),
  brokenField(
    'missing-columns',
    /^(IPAddress\.nat_outside_id|DeviceType\.(front|rear)_image|TunnelTermination\.termination_type|(Module(Type|Bay|BayTemplate))\.module_bay_type_id)$/,
    USE_REST,
    fails('ip_address', 'nat_outside_id:1'),
  ),
  brokenField(
    'power-outlet-template-filters',
    /^PowerOutletTemplate\.(tags|journal_entries|custom_field_data|(device|module)(_id)?|inventory_items)$/,
    'Filter by `device_type` or `module_type`.',
    fails('power_outlet_template', 'device_id:1'),
    { until: '4.5' },
  ),
  brokenField(
    'config-context-trees',
    /^ConfigContext\.(region|site_group|tenant_group)_id$/,
    'Filter by `regions`, `site_groups` or `tenant_groups`.',
    {
      ...fails(
        'config_context',
        'name:{contains:""},description:{contains:""},is_active:{exact:true},region_id:{id:$id,match_type:EXACT}',
      ),
      id: list('region', bySlug('north')),
    },
  ),
  brokenField(
    'aggregate-prefix',
    /^Aggregate\.prefix(_id)?$/,
    'Use the REST filter prefix.',
    fails('aggregate', 'prefix_id:1'),
    { until: '4.4.5' },
  ),
  brokenField('range-role', /^IPRange\.role$/, 'Use the REST filter role.', fails('ip_range', 'role:ROLE_VIP'), {
    until: '4.3.1',
  }),
  brokenField(
    'action-type',
    /^EventRule\.action_object_type$/,
    'Filter by `action_type` or `action_object_type_id`.',
    fails('event_rule', 'action_object_type:{exact:"webhook"}'),
    { until: '4.6.2' },
  ),
  brokenField(
    'service-ports',
    /^Service(Template)?\.ports$/,
    'Use the REST filter port.',
    fails('service', 'ports:{filter_lookup:{exact:22}}'),
    { until: '4.7' },
  ),
  brokenField(
    'vid-ranges',
    /^VLANGroup\.vid_ranges$/,
    'Use the REST filter contains_vid.',
    fails('vlan_group', 'vid_ranges:{contains:[1]}'),
    { until: '4.4.3' },
  ),
  brokenField(
    'vlan-group-scopes',
    /^VLANGroup\.(location|region|site_group|site)$/,
    'Filter by `scope_type` and `scope_id`.',
    fails('vlan_group', `site:${ANY}`),
    { since: '4.5.1' },
  ),
  brokenField(
    'module-context-data',
    /^Module\.local_context_data$/,
    'Modules have no config context; filter by their `device`.',
    fails('module', 'local_context_data:{path:"a",lookup:{int_comparison_lookup:{exact:1}}}'),
    { since: '4.6.3' },
  ),
  brokenField(
    'proposal-authentication',
    /^IPSecProposal\.authentication_algorithm$/,
    USE_REST,
    fails('ipsec_proposal', 'authentication_algorithm:{exact:{exact:AUTH_HMAC_SHA1}}'),
    { since: '4.5' },
  ),
  {
    id: 'numeric-range-lookup',
    match: { path: /\.range_lookup$/ },
    versions: { until: '4.5.5' },
    reason: 'NetBox fails on `range_lookup`.',
    fix: 'Write `comparison_lookup: {range: {start: …, end: …}}`.',
    proofs: [fails('vlan', 'vid:{range_lookup:{start:1,end:9}}')],
  },
  {
    id: 'siblings',
    match: { path: /\.match_type$/, value: /^SIBLINGS$/ },
    versions: { until: '4.7' },
    reason: 'NetBox fails on SIBLINGS.',
    fix: "Use CHILDREN with the parent's id.",
    proofs: [{ ...fails('site', 'region_id:{id:$id,match_type:SIBLINGS}'), id: list('region', bySlug('north')) }],
  },
  {
    id: 'date-typed-as-number',
    match: { path: /\.(date|time)$/, within: /^(Datetime)+FilterLookup$/, type: /^IntComparisonFilterLookup$/ },
    reason: '`<key>` is typed as a number, and NetBox fails on it.',
    fix: 'For a day, compare `<column>` with `gte` and `lt`; for a time of day, use `hour` and `minute`.',
    proofs: [{ ...fails('site', 'created:{date:{exact:2024}}'), versions: { until: '4.6' } }],
  },
  {
    id: 'array-length',
    match: { path: /\.length$/, within: /ArrayLookup$/ },
    versions: { until: '4.6.6' },
    reason: 'NetBox fails on `length`.',
    fix: advice`Use ${remedy('use', 'getObjects')} with WHERE on \`<column>.$count\`.`,
    proofs: [fails('rack_reservation', 'units:{length:1}')],
  },
];
