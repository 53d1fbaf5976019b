import type { Quirk } from './quirk.js';

const TEXTS = ['text', 'longtext', 'url', 'select'];
const ORDERED = ['integer', 'decimal', 'date', 'object'];
const TEST_IT = 'Select custom_fields and test the value yourself.';

/** `cf_*` filters, which the OpenAPI document leaves out. In a proof, `cf_<kind>` is a field of that kind. */
export const CUSTOM_FIELD_QUIRKS: readonly Quirk[] = [
  {
    id: 'custom-unfilterable',
    match: { custom: ['unfilterable'] },
    effect: { is: 'refused' },
    about: 'a JSON custom field, or one whose filter logic is disabled',
    reason: 'NetBox ignores filters on this custom field: it holds JSON, or its filter logic is disabled.',
    fix: TEST_IT,
    proof: { get: 'dcim/sites?cf_<unfilterable>=no-such-text', shows: 'every row' },
  },
  {
    id: 'custom-named-like-a-lookup',
    match: {
      custom: [...TEXTS, ...ORDERED, 'loose', 'boolean', 'multiselect', 'multiobject'],
      base: /^cf_(\d+|i?(exact|contains|startswith|endswith|regex)|contained_by|has_(any_)?keys?|[gl]te?|in|range|isnull)$/,
    },
    effect: { is: 'refused' },
    about: 'a custom field named like a Django lookup, such as `exact` or `range`',
    reason: "NetBox reads the field's name as a lookup, so it matches the wrong rows or crashes.",
    fix: TEST_IT,
    proof: { get: 'ipam/rirs?cf_range=x', shows: { status: 500 } },
  },
  {
    id: 'custom-loose',
    match: { custom: ['loose'] },
    effect: { is: 'noted' },
    about: 'a text custom field with loose filter logic',
    reason: 'The field is loose, so it matches substrings in any case: prod also finds non-prod.',
    fix: 'For equality, select custom_fields and test the value.',
    proof: { get: 'dcim/sites?cf_<loose>=PROD', shows: { includesRowsOf: 'dcim/sites?cf_<loose>=non-prod' } },
  },
  {
    id: 'custom-without-lookups',
    match: { custom: ['loose', 'boolean', 'multiselect', 'multiobject'], lookup: /./ },
    effect: { is: 'refused' },
    about: 'every suffix on a loose text, boolean or multiple-value custom field',
    reason: 'NetBox ignores or misreads lookups on a loose text, boolean or multiple-value custom field.',
    fix: `Use the bare key {base}. For anything else: ${TEST_IT}`,
    proof: { get: 'dcim/sites?cf_<boolean>__n=true', shows: 'every row' },
  },
  {
    id: 'custom-false',
    match: { custom: ['boolean'] },
    effect: { is: 'noted' },
    about: 'a boolean custom field',
    reason: 'A row where it is unset matches neither true nor false.',
    fix: '',
    proof: { get: 'dcim/sites?cf_<boolean>=false', shows: { missesRowsOf: 'dcim/sites?slug=charlie-hut' } },
  },
  {
    id: 'custom-datetime',
    match: { custom: ['datetime'], lookup: /^(?!empty)/ },
    effect: { is: 'refused' },
    about: 'a date and time custom field',
    reason: 'NetBox compares these instants as text, so the same instant in another zone does not match.',
    fix: TEST_IT,
    proof: { get: 'dcim/sites?cf_<datetime>=2024-03-01T08:00:00Z', shows: 'no row' },
  },
  {
    id: 'custom-upper-bound',
    match: { custom: ORDERED, lookup: /^lte?$/ },
    effect: { is: 'needs', lookups: ['gte', 'gt'] },
    about: '`__lt` and `__lte` on a custom field',
    reason: 'Unset values sort lowest, so an upper bound alone returns them too.',
    fix: 'Give a lower bound as well, with {base}__gte.',
    proof: { get: 'dcim/sites?cf_<integer>__lt=-999999999', shows: 'some rows' },
  },
  {
    id: 'custom-negation',
    versions: { until: '4.6.8' },
    match: { custom: [...TEXTS, ...ORDERED], lookup: /^n(ic|ie|isw|iew)?$/ },
    effect: { is: 'corrected', dropsUnset: true },
    about: 'a negation on a custom field',
    reason: 'It can drop rows where the field is unset.',
    fix: 'The rows on both sides are counted first, and the read is refused if some are on neither.',
    proof: { get: 'dcim/sites?cf_<text>__nic=no-such-text', shows: { missesRowsOf: 'dcim/sites' } },
  },
  {
    id: 'custom-empty',
    versions: { until: '4.3.7' },
    match: { custom: [...TEXTS, ...ORDERED, 'datetime'], lookup: /^empty$/ },
    effect: { is: 'refused' },
    about: '`__empty` on a custom field',
    reason: 'NetBox answers with no rows or an error, for true and for false.',
    fix: TEST_IT,
    proof: { get: 'dcim/sites?cf_<text>__empty=true', shows: 'no row' },
  },
];
