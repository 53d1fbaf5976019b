import { advice, remedy } from '../remedy.js';
import { proof } from './proofs.js';
import type { Proof, QuirkEntry } from './quirk.js';

const CUSTOM_FIELD = /\.custom_field_data$/;
const TWO = 'int_comparison_lookup:{exact:2}';
const branch = (lookup: string): string => `parameters:{path:"branch",lookup:{string_lookup:{${lookup}}}}`;
const FLOORS = 'int_comparison_lookup:{range:{start:1,end:9}}';

/** Later releases store a null only when a value is cleared, and the test data has no such row. */
const STORES_NULLS = { versions: { until: '4.6' } } as const;

function field(path: string, lookup: string): string {
  return `custom_field_data:{path:"${path}",lookup:{${lookup}}}`;
}

/** A lookup on a custom field of sites that goes wrong, and the REST filter or the lookup that says what was meant. */
function misses(path: string, lookup: string, truth: string, gives: Proof['gives'] = 'nothing'): Proof {
  return proof('site', field(path, lookup), gives, truth.includes('=') ? `dcim/sites/?${truth}` : field(path, truth));
}

/** Filters on JSON columns, custom fields among them, which NetBox compares as raw JSON. */
export const JSON_FILTERS: readonly QuirkEntry[] = [
  {
    id: 'malformed-json-path',
    match: { path: /\.path$/, within: /^JSONFilter$/, value: /^$|[^\w-]|(^|__)(-|__|$)/ },
    versions: { since: '4.6.3' },
    reason: 'NetBox drops the whole filter when it does not accept the path "<value>".',
    fix: 'Join keys with two underscores, as in "ntp__servers"; a key may hold letters, digits, "_" and "-".',
    proofs: [proof('site', field('settings.doors', TWO), 'everything', field('settings__doors', TWO))],
  },
  {
    id: 'dotted-json-path',
    match: { path: /\.path$/, within: /^JSONFilter$/, value: /\./ },
    versions: { until: '4.6.3' },
    effect: 'note',
    reason: 'NetBox takes "<value>" as one key with a dot in its name.',
    fix: 'For nested keys, join them with two underscores.',
    proofs: [
      proof('device', 'local_context_data:{path:"ntp.server",lookup:{string_lookup:{i_contains:""}}}', 'nothing'),
    ],
  },
  {
    id: 'json-range-lookup',
    match: { path: /\.(int|float)_range_lookup$/, within: /^JSONLookup$/ },
    reason: 'NetBox takes `start` and `end` as JSON keys, and matches nothing.',
    fix: 'Write `float_comparison_lookup: {range: {start: …, end: …}}`.',
    proofs: [
      misses('floor_count', 'int_range_lookup:{start:1,end:9}', 'float_comparison_lookup:{range:{start:1,end:9}}'),
    ],
  },
  {
    id: 'json-date-part',
    match: { within: /^Str(Date|Time|Datetime)FilterLookup$/, type: /^IntComparisonFilterLookup$/ },
    reason: 'A date in JSON is text, so NetBox takes `<key>` as a JSON key and matches nothing.',
    fix: 'Compare whole values, such as `range: {start: "2024-01-01", end: "2024-12-31"}`.',
    proofs: [
      misses(
        'audit_date',
        'date_lookup:{year:{exact:2024}}',
        'date_lookup:{range:{start:"2024-01-01",end:"2024-12-31"}}',
      ),
    ],
  },
  {
    id: 'json-date-spelling',
    match: {
      path: /\.custom_field_data\.lookup\.date(time)?_lookup\.(range\.)?(exact|in_list|[gl]te?|start|end)$/,
      value: /^(?!(\d{4}(-\d\d(-\d\d(T.*)?)?)?)?$)/,
    },
    reason: 'A date in JSON is compared as ISO 8601 text, which "<value>" is not.',
    fix: 'Write "2024-03-01" or "2024-03-01T09:30:00Z".',
    proofs: [misses('audit_date', 'date_lookup:{gte:"06/01/2024"}', 'date_lookup:{gte:"2024-06-01"}', 'otherRows')],
  },
  {
    id: 'json-in',
    match: { path: /\.in_$/, within: /^JSONStringLookup$/ },
    versions: { since: '4.6.3' },
    reason: 'NetBox takes `in_` as a JSON key, and matches nothing.',
    fix: 'Write `regex: "^(a|b)$"`, or chain `exact` conditions with OR.',
    proofs: [misses('tier', 'string_lookup:{in_:["gold","silver"]}', 'string_lookup:{regex:"^(gold|silver)$"}')],
  },
  {
    id: 'unknown-custom-field',
    match: { path: CUSTOM_FIELD, test: 'unknownCustomField' },
    reason: 'The model has no custom field "<name>" that this token can see, and NetBox would match nothing.',
    fix: 'Give the name as `path`, without "cf_". <nearest>',
    proofs: [misses('cf_tier', 'string_lookup:{exact:"gold"}', 'cf_tier=gold')],
  },
  {
    id: 'path-into-plain-value',
    match: { path: CUSTOM_FIELD, test: 'pathIntoPlainValue' },
    reason: '"<name>" is stored as a plain value, an object as its id, so a path into it matches nothing.',
    fix: 'Write `path: "<name>"`.',
    proofs: [misses('billed_to__name', 'string_lookup:{exact:"Dunder Freight"}', 'cf_tier=gold')],
  },
  {
    id: 'custom-field-is-null',
    match: { path: /\.custom_field_data\.lookup\.\w+\.is_?null$/ },
    reason: 'This tests whether the key is stored, and an unset custom field is stored as a JSON null.',
    fix: advice`Use ${remedy('use', 'getObjects')} with WHERE and isNull on the custom field.`,
    proofs: [
      {
        ...misses('audited', 'boolean_lookup:{is_null:false}', 'boolean_lookup:{in_list:[true,false]}', 'otherRows'),
        ...STORES_NULLS,
      },
    ],
  },
  {
    id: 'custom-field-under-not',
    match: { path: CUSTOM_FIELD, below: 'NOT' },
    reason: 'NOT loses the rows in which the custom field was never stored or, with a text operator, is unset.',
    fix: advice`Ask for the values that you want instead, or use ${remedy('use', 'getObjects')}, whose NOT keeps those rows.`,
    proofs: [
      proof(
        'site',
        `NOT:{${field('tier', 'string_lookup:{i_contains:"gold"}')}}`,
        'otherRows',
        'NOT:{slug:{exact:"alpha-site"}}',
      ),
    ],
  },
  {
    id: 'wrong-custom-field-lookup',
    match: { path: CUSTOM_FIELD, test: 'wrongCustomLookup' },
    reason: '"<name>" is a custom field of type <type>, which this lookup cannot match.',
    fix: 'Use <form>.',
    proofs: [
      misses('floor_count', 'string_lookup:{exact:"5"}', 'int_comparison_lookup:{exact:5}'),
      misses('audited', 'string_lookup:{exact:"true"}', 'boolean_lookup:{exact:true}'),
      misses('carriers', 'string_lookup:{exact:"beacon"}', 'string_lookup:{contains:"beacon"}'),
    ],
  },
  {
    id: 'contains-on-custom-text',
    match: { path: CUSTOM_FIELD, test: 'containsOnText' },
    reason: 'On JSON, `contains` finds an item of a list, not part of a text.',
    fix: 'Use `i_contains`.',
    proofs: [misses('cost_centre', 'string_lookup:{contains:"CC"}', 'string_lookup:{i_contains:"CC"}')],
  },
  {
    id: 'contains-on-json',
    match: { path: /^\w+\.(?!custom_field_data\.)\w+\.lookup\.string_lookup\.contains$/ },
    effect: 'note',
    reason: 'On JSON, `contains` finds an item of a list, not part of a text.',
    fix: 'For part of a text use `i_contains`.',
    proofs: [proof('data_source', branch('contains:"a"'), 'nothing', branch('i_contains:"a"'))],
  },
  {
    id: 'unknown-choice',
    match: { path: CUSTOM_FIELD, test: 'unknownChoice' },
    reason: '"<value>" is not a value of "<name>"; NetBox stores values, not labels.',
    fix: '<nearest>',
    proofs: [misses('tier', 'string_lookup:{exact:"Gold Tier"}', 'string_lookup:{exact:"gold"}')],
  },
  {
    id: 'null-sorts-lowest',
    match: { path: /\.custom_field_data\.lookup\.\w+\.lte?$/, test: 'noLowerBound' },
    reason: 'An unset custom field is a JSON null, which sorts below every value and so matches `<key>`.',
    fix: 'Add a lower bound beside it, such as `gte: <lowest>`.',
    proofs: [{ ...misses('floor_count', 'int_comparison_lookup:{lt:10}', FLOORS, 'otherRows'), ...STORES_NULLS }],
  },
  {
    id: 'custom-instant-is-text',
    match: { path: CUSTOM_FIELD, test: 'comparesInstantsAsText' },
    effect: 'note',
    reason: '"<name>" is compared as text, in the offset that each value was stored with.',
    fix: advice`For exact instants, use ${remedy('use', 'getObjects')} with WHERE on the custom field.`,
    proofs: [
      misses(
        'last_visit',
        'datetime_lookup:{exact:"2024-03-01T08:00:00Z"}',
        'string_lookup:{starts_with:"2024-03-01"}',
      ),
    ],
  },
  {
    id: 'untyped-custom-field',
    match: { path: CUSTOM_FIELD, test: 'untypedCustomField' },
    effect: 'note',
    reason: 'This token may not read the definition of "<name>", and a lookup of the wrong type matches nothing.',
    fix: 'Let its user view custom fields to have the lookup checked.',
    proofs: [{ ...misses('floor_count', 'string_lookup:{exact:"5"}', FLOORS), restricted: true }],
  },
];
