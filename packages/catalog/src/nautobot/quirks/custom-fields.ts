import type { Quirk } from '../../quirks/quirk.js';
import { ANY, advice, type Condition, condition } from '../../remedy.js';
import { EQUALITY, NULL } from './values.js';

const LOOSE = ['loose text', 'loose url', 'loose markdown'];
const TEXTS = [...LOOSE, 'text', 'url', 'markdown', 'select'];
const OTHERS = ['integer', 'boolean', 'date', 'datetime', 'multi-select'];
const BY_VALUES = 'The values of the rows that the other filters leave are read and judged.';

const where = (test: Condition): Condition => ({ WHERE: { '{base}': test } });

function unset(what: string, custom: readonly string[], test: Condition): Quirk[] {
  const common = { fix: BY_VALUES };
  return [
    {
      ...common,
      id: `custom-null-on-${what}`,
      match: { custom, lookup: EQUALITY },
      effect: { is: 'remedied', values: NULL, ask: where(test) },
      about: "`'null'` on a custom field",
      reason: 'Nautobot rejects it, ignores it, or misses blanks and the rows that never stored the field.',
      proof: { get: 'circuits/circuits?cf_contract=null', shows: { missesRowsOf: 'circuits/circuits?cid=C-500' } },
    },
    {
      ...common,
      id: `custom-isnull-on-${what}`,
      match: { custom, lookup: /^isnull$/ },
      effect: { is: 'remedied', ask: where(test) },
      about: '`__isnull` on a custom field',
      reason: 'Nautobot has no such filter.',
      proof: { get: 'circuits/circuits?cf_contract__isnull=true', shows: { status: 400 } },
    },
  ];
}

function judged(custom: string, rest: Pick<Quirk, 'about' | 'reason' | 'proof'>): Quirk[] {
  const quirk = (id: string, lookup: RegExp, test: Condition): Quirk => ({
    ...rest,
    id,
    match: { custom: [custom], lookup },
    effect: { is: 'remedied', ask: where(test) },
    fix: BY_VALUES,
  });
  return [
    quirk(`custom-${custom}`, EQUALITY, { in: '{values}' }),
    quirk(`custom-${custom}-bounds`, /^[gl]te?$/, { '{lookup}': '{value}' }),
  ];
}

/** `cf_*` filters, which the OpenAPI document leaves out. */
export const CUSTOM_FIELD_QUIRKS: readonly Quirk[] = [
  {
    id: 'custom-last-wins',
    match: { custom: [...TEXTS, 'integer', 'date'] },
    effect: { is: 'corrected', oneAtATime: true },
    about: 'a list of values for a custom field that holds one',
    reason: 'Only the last value counts.',
    fix: 'Each value is asked by itself.',
    proof: {
      get: 'circuits/circuits?cf_tier=basic&cf_tier=premium',
      shows: { missesRowsOf: 'circuits/circuits?cf_tier=basic' },
    },
  },
  ...unset('text', [...TEXTS, 'unfilterable'], { in: ['null', ''] }),
  ...unset('others', OTHERS, { isNull: true }),
  ...judged('unfilterable', {
    about: 'a custom field that holds JSON, or has its filter logic disabled',
    reason: 'Nautobot searches JSON as one text, and has no filter for a disabled field.',
    proof: { get: 'circuits/circuits?cf_remark=slow', shows: { status: 400 } },
  }),
  ...judged('datetime', {
    about: 'a date and time custom field',
    reason: 'Nautobot compares these instants as text, so the same instant in another zone does not match.',
    proof: { get: 'circuits/circuits?cf_tested=2024-03-01T11:00:00-01:00', shows: 'no row' },
  }),
  {
    id: 'custom-loose',
    match: { custom: LOOSE, lookup: EQUALITY },
    effect: { is: 'noted' },
    about: 'a text custom field with loose filter logic',
    reason: 'The field is loose, so it matches substrings in any case: ops also finds devops.',
    fix: advice`For equality, use ${condition(where({ equals: ANY }))}.`,
    proof: { get: 'dcim/devices?cf_owner=ops', shows: { includesRowsOf: 'dcim/devices?cf_owner=devops' } },
  },
  {
    id: 'custom-loose-negation',
    match: { custom: ['loose text', 'loose url'], lookup: /^n$/ },
    effect: { is: 'corrected', sendAs: ['{base}__nic'] },
    about: '`__n` on a loose text custom field',
    reason: 'It negates equality while the bare key takes a substring, so a row can match both.',
    fix: 'It is sent as `__nic`.',
    proof: { get: 'dcim/devices?cf_owner__n=ops', shows: { includesRowsOf: 'dcim/devices?cf_owner=devops' } },
  },
  {
    id: 'custom-without-negation',
    match: { custom: ['boolean', 'markdown', 'loose markdown'], lookup: /^n$/ },
    effect: { is: 'remedied' },
    about: '`__n` on a boolean or Markdown custom field',
    reason: 'Nautobot has no such filter.',
    fix: 'The rows that the bare key finds are left out.',
    proof: { get: 'circuits/circuits?cf_protected__n=true', shows: { status: 400 } },
  },
  {
    id: 'custom-negation-of-list',
    versions: { until: '3.3' },
    match: { custom: ['multi-select'], lookup: /^n$/ },
    effect: { is: 'remedied' },
    about: '`__n` on a multiple selection custom field, before 3.3',
    reason: 'Nautobot 2.4 compares the whole list with the value, so it leaves out nothing.',
    fix: 'The rows that the bare key finds are left out.',
    proof: { get: 'circuits/circuits?cf_carries__n=data', shows: 'every row', versions: { until: '3.0' } },
  },
  ...Object.entries({ integer: Number.MIN_SAFE_INTEGER, date: '0001-01-01' }).map(
    ([custom, lowest]): Quirk => ({
      id: `custom-upper-bound-${custom}`,
      match: { custom: [custom], lookup: /^lte?$/ },
      effect: {
        is: 'remedied',
        unlessBeside: ['gte', 'gt'],
        ask: { OWN: { '{key}': '{value}', '{base}__gte': lowest } },
      },
      about: '`__lt` and `__lte` on a number or date custom field',
      reason: 'Unset values sort lowest, so an upper bound alone returns them too.',
      fix: 'The lowest possible value is sent as a lower bound.',
      proof: {
        get: `circuits/circuits?${custom === 'date' ? 'cf_renewal__lt=1900-01-01' : 'cf_cost__lt=-999'}`,
        shows: 'some rows',
      },
    }),
  ),
];
