import { ANY, advice, type Condition, condition, useWhere } from '../remedy.js';
import type { Quirk } from './quirk.js';

const TEXTS = ['text', 'longtext', 'url', 'select'];
const ORDERED = ['integer', 'decimal', 'date', 'object'];
const NULL = /^null$/;
const BOUND = /^[gl]te?$/;
const BY_VALUES = 'The values of the rows that the other filters leave are read and judged.';

const where = (test: Condition): Condition => ({ WHERE: { '{base}': test } });

/** A lookup that NetBox does not apply as it says, and the test of `WHERE` that takes its place. */
function judged(id: string, custom: string, rest: Pick<Quirk, 'about' | 'reason' | 'proof'>): Quirk[] {
  const quirk = (suffix: string, lookup: RegExp, test: Condition, about: string): Quirk => ({
    ...rest,
    id: id + suffix,
    match: { custom: [custom], lookup },
    effect: { is: 'remedied', ask: where(test) },
    about,
    fix: BY_VALUES,
  });
  return [
    quirk('', /^n?$/, { in: '{values}' }, rest.about),
    quirk('-bounds', BOUND, { '{lookup}': '{value}' }, `a bound on ${rest.about}`),
  ];
}

/** `cf_*` filters, which the OpenAPI document leaves out. In a proof, `cf_<kind>` is a field of that kind. */
export const CUSTOM_FIELD_QUIRKS: readonly Quirk[] = [
  {
    id: 'custom-null-on-text',
    versions: { until: '4.6.8' },
    match: { custom: TEXTS, lookup: /^n?$/ },
    effect: { is: 'remedied', values: NULL, ask: { NOT: { OWN: { '{base}__n': 'null' } } } },
    about: "`'null'` on a text or choice custom field",
    reason: 'It misses rows that never stored the field.',
    fix: 'The rows that have a value are left out.',
    proof: { get: 'dcim/sites?cf_<text>__nic=no-such-text', shows: { missesRowsOf: 'dcim/sites' } },
  },
  {
    id: 'custom-null-on-loose',
    versions: { until: '4.6.8' },
    match: { custom: ['loose'], lookup: /^n?$/ },
    effect: { is: 'remedied', values: NULL, ask: where({ isNull: true }) },
    about: "`'null'` on a loose text custom field",
    reason: 'It misses rows that never stored the field.',
    fix: BY_VALUES,
    proof: { get: 'dcim/sites?cf_<text>__nic=no-such-text', shows: { missesRowsOf: 'dcim/sites' } },
  },
  {
    id: 'custom-null',
    match: { custom: [...ORDERED, 'datetime', 'boolean', 'multiselect', 'multiobject'], lookup: /^n?$/ },
    effect: { is: 'remedied', values: NULL, ask: { '{base}__empty': true } },
    about: "`'null'` on any other custom field",
    reason: 'NetBox rejects it, ignores it or misses an empty list.',
    fix: 'It is asked as `{base}__empty`.',
    proof: { get: 'dcim/sites?cf_<boolean>=null', shows: 'every row' },
  },
  ...judged('custom-unfilterable', 'unfilterable', {
    about: 'a custom field that holds JSON, has its filter logic disabled, or is named like a Django lookup',
    reason: 'NetBox ignores filters on it, or reads a name such as `range` as a lookup.',
    proof: { get: 'dcim/sites?cf_<unfilterable>=no-such-text', shows: 'every row' },
  }),
  ...judged('custom-datetime', 'datetime', {
    about: 'a date and time custom field',
    reason: 'NetBox compares these instants as text, so the same instant in another zone does not match.',
    proof: { get: 'dcim/sites?cf_<datetime>=2024-03-01T08:00:00Z', shows: 'no row' },
  }),
  {
    id: 'custom-loose',
    match: { custom: ['loose'], lookup: /^n?$/ },
    effect: { is: 'noted' },
    about: 'a text custom field with loose filter logic',
    reason: 'The field is loose, so it matches substrings in any case: prod also finds non-prod.',
    fix: advice`For equality, use ${condition({ WHERE: { '{base}': ANY } })}.`,
    proof: { get: 'dcim/sites?cf_<loose>=PROD', shows: { includesRowsOf: 'dcim/sites?cf_<loose>=non-prod' } },
  },
  {
    id: 'custom-loose-part',
    match: { custom: ['loose'], lookup: /^n?ic$/ },
    effect: { is: 'remedied', ask: { OWN: { '{base}': '{values}' } } },
    about: '`__ic` and `__nic` on a loose text custom field',
    reason: 'NetBox ignores them.',
    fix: 'The bare key is sent, which means the same.',
    proof: { get: 'dcim/sites?cf_<loose>__ic=no-such-text', shows: 'every row' },
  },
  {
    id: 'custom-without-text-lookups',
    match: { custom: ['loose'], lookup: /^(n?i(e|sw|ew)|i?regex)$/ },
    effect: { is: 'refused' },
    about: 'the other lookups of text on a loose custom field',
    reason: 'NetBox ignores this lookup on a loose custom field.',
    fix: advice`${useWhere('{base}', { startsWith: ANY })} It also takes equals and endsWith, and minds case.`,
    proof: { get: 'dcim/sites?cf_<loose>__isw=no-such-text', shows: 'every row' },
  },
  {
    id: 'custom-parts',
    match: { custom: ['unfilterable', 'multiselect'], lookup: /^(n?i(c|e|sw|ew)|i?regex)$/ },
    effect: { is: 'refused' },
    about: 'lookups of text on a multiple-choice custom field, or one that NetBox does not filter by',
    reason: 'NetBox ignores it, or tests a whole list as one text.',
    fix: advice`${useWhere('{base}', { contains: ANY })} It also takes startsWith and endsWith, and minds case.`,
    proof: {
      get: 'dcim/sites?cf_<multiselect>__nisw=<dcim/sites?slug=alpha-site#custom_fields.carriers.0>',
      shows: { includesRowsOf: 'dcim/sites?slug=alpha-site' },
    },
  },
  {
    id: 'custom-without-negation',
    match: { custom: ['loose', 'boolean', 'multiobject'], lookup: /^n$/ },
    effect: { is: 'remedied' },
    about: '`__n` on a loose text, boolean or multiple-object custom field',
    reason: 'NetBox ignores or misreads it.',
    fix: 'The rows that the bare key finds are left out.',
    proof: { get: 'dcim/sites?cf_<boolean>__n=true', shows: 'every row' },
  },
  {
    id: 'custom-choices-negation',
    versions: { until: '4.7.1' },
    match: { custom: ['multiselect'], lookup: /^n$/ },
    effect: { is: 'remedied' },
    about: '`__n` on a multiple-choice custom field',
    reason: 'NetBox does not exclude the rows that have the choice.',
    fix: 'The rows that the bare key finds are left out.',
    proof: {
      get: 'dcim/sites?cf_<multiselect>__n=<dcim/sites?slug=alpha-site#custom_fields.carriers.0>',
      shows: { includesRowsOf: 'dcim/sites?slug=alpha-site' },
    },
  },
  {
    id: 'custom-false',
    match: { custom: ['boolean'], lookup: /^$/ },
    effect: { is: 'noted', when: { value: '^false$' } },
    about: 'a boolean custom field',
    reason: 'A row where it is unset matches neither true nor false.',
    fix: '',
    proof: { get: 'dcim/sites?cf_<boolean>=false', shows: { missesRowsOf: 'dcim/sites?slug=charlie-hut' } },
  },
  ...[Number.MIN_SAFE_INTEGER, '0001-01-01'].map(
    (lowest): Quirk => ({
      id: `custom-upper-bound-${typeof lowest}`,
      match: { custom: typeof lowest === 'string' ? ['date'] : ['integer', 'decimal', 'object'], lookup: /^lte?$/ },
      effect: {
        is: 'remedied',
        unlessBeside: ['gte', 'gt'],
        ask: { OWN: { '{key}': '{value}', '{base}__gte': lowest } },
      },
      about: `\`__lt\` and \`__lte\` on a ${typeof lowest === 'string' ? 'date' : 'numeric'} custom field`,
      reason: 'Unset values sort lowest, so an upper bound alone returns them too.',
      fix: 'The lowest possible value is sent as a lower bound.',
      proof: { get: 'dcim/sites?cf_<integer>__lt=-999999999', shows: 'some rows' },
    }),
  ),
  {
    id: 'custom-negation',
    versions: { until: '4.6.8' },
    match: { custom: [...TEXTS, ...ORDERED], lookup: /^n(ic|ie|isw|iew)?$/ },
    effect: { is: 'remedied' },
    about: 'a negation on a custom field',
    reason: 'It can drop rows where the field is unset.',
    fix: 'The rows that the positive form finds are left out.',
    proof: { get: 'dcim/sites?cf_<text>__nic=no-such-text', shows: { missesRowsOf: 'dcim/sites' } },
  },
  {
    id: 'custom-without-empty',
    match: { custom: ['unfilterable', 'loose', 'boolean', 'multiselect', 'multiobject'], lookup: /^empty$/ },
    effect: { is: 'remedied', ask: where({ isNull: true }) },
    about: '`__empty` on a loose, boolean or list custom field, or one that NetBox does not filter by',
    reason: 'NetBox ignores or misreads it.',
    fix: BY_VALUES,
    proof: { get: 'dcim/sites?cf_<boolean>__empty=false', shows: 'every row' },
  },
  ...[TEXTS, [...ORDERED, 'datetime']].map(
    (custom): Quirk => ({
      id: `custom-empty-${custom[0]}`,
      versions: { until: '4.3.7' },
      match: { custom, lookup: /^empty$/ },
      effect: { is: 'remedied', ask: where({ in: custom === TEXTS ? ['null', ''] : ['null'] }) },
      about: `\`__empty\` on ${custom === TEXTS ? 'a text or choice' : 'any other'} custom field`,
      reason: 'NetBox answers with no rows or an error, for true and for false.',
      fix: BY_VALUES,
      proof: { get: 'dcim/sites?cf_<text>__empty=true', shows: 'no row' },
    }),
  ),
  {
    id: 'custom-deleted-object',
    versions: { since: '4.3.7' },
    match: { custom: ['object'], lookup: /^empty$/ },
    effect: { is: 'remedied', suspects: { OWN: { '{key}': false }, ...where({ isNull: true }) }, ask: {} },
    about: '`__empty` on an object custom field',
    reason: 'A row whose object has been deleted shows null, and counts as set.',
    fix: 'The rows that count as set are read, and judged by their values.',
    proof: {
      get: 'dcim/sites?slug=orphaned&cf_<object>__empty=false',
      shows: 'some rows',
      versions: { since: '4.3.7' },
    },
  },
];
