import { advice, remedy } from '../remedy.js';
import { proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

/** NetBox's message for an id that it cannot find. */
export const NOT_FOUND = /matching query does not exist/;

/** Errors that depend on the data or on the server's settings, so NetBox must judge. Its message gains the fix. */
export const FAILURES: readonly QuirkEntry[] = [
  {
    id: 'missing-object',
    match: { error: NOT_FOUND },
    reason: 'No object has the id <id>, or the token may not see it; the other roots are lost with it.',
    fix: 'To get no rows instead of an error, filter the `_list` field by id.',
    proofs: [{ query: '{device(id:2000000000){id} site_list{id}}', gives: 'error' }],
  },
  {
    id: 'required-field-is-null',
    match: { error: /^Cannot return null for non-nullable field/ },
    reason: 'The token may not view the related object, or the schema wrongly calls the field required.',
    fix: "Leave the field out, give the token's user the view permission, or use REST.",
    proofs: [
      { query: '{device_list{role{id}}}', gives: 'error', restricted: true },
      { query: '{inventory_item_template_list{manufacturer{id}}}', gives: 'error' },
    ],
  },
  {
    id: 'wrongly-typed-field',
    match: {
      error:
        /^Expected value of type '\w+' but got|is not in the list of the types for the union|^The type .* cannot be resolved/,
    },
    reason: "NetBox's schema gives this field the wrong type.",
    fix: 'Leave the field out, or use REST.',
    proofs: [
      { query: '{inventory_item_template_list{component{__typename}}}', gives: 'error', versions: { until: '4.6.8' } },
      { query: '{manufacturer_list{device_types{id}}}', gives: 'error', versions: { until: '4.3.1' } },
    ],
  },
  {
    id: 'unknown-column',
    match: { error: /^Cannot resolve keyword|^Unsupported lookup|^Related Field got invalid lookup/ },
    reason: 'NetBox declares a filter that its model lacks.',
    fix: 'Use a REST filter instead.',
    proofs: [proof('vm_interface', 'bridge:{mgmt_only:{exact:true}}', 'error')],
  },
  {
    id: 'id-is-not-a-number',
    match: { error: /expected a number but got/ },
    reason: 'The column holds numbers.',
    fix: 'Give an id; to go by name, filter the relation, as in `tenant: {name: {exact: "…"}}`.',
    proofs: [proof('device', 'tenant_id:"dunder-freight"', 'error')],
  },
  {
    id: 'case-of-a-number',
    match: { error: /^function upper\(\w+\) does not exist/ },
    reason: '`i_exact` is for text.',
    fix: 'Use `exact`.',
    proofs: [proof('vlan', 'vid:{filter_lookup:{i_exact:10}}', 'error')],
  },
  {
    id: 'malformed-regex',
    match: { error: /invalid regular expression/ },
    reason: 'PostgreSQL runs the expression.',
    fix: 'Write it in the POSIX dialect that PostgreSQL takes.',
    proofs: [proof('device', 'name:{regex:"("}', 'error')],
  },
  {
    id: 'malformed-date',
    match: { error: /Value cannot represent a (Date|Time)/ },
    reason: 'Dates and times are ISO 8601 text.',
    fix: 'Write "2024-03-01" or "2024-03-01T09:30:00Z".',
    proofs: [proof('device', 'created:{gte:"yesterday"}', 'error')],
  },
  {
    id: 'server-limit',
    match: { error: /aliases found\. Allowed|exceeds maximum operation depth/ },
    reason: 'The server sets this limit, with GRAPHQL_MAX_ALIASES or GRAPHQL_MAX_QUERY_DEPTH.',
    fix: advice`Split the query${remedy('pass', 'maxAliases', ', and set `maxAliases` or `maxDepth` to match the server')}.`,
    proofs: [{ query: `{site_list{${[...'abcdefghijk'].map((alias) => `${alias}:id`).join(' ')}}}`, gives: 'error' }],
  },
];
