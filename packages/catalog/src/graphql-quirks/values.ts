import { proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

const DAY = /^\d{4}-?\d\d-?\d\d$/;
const INSTANT_LOOKUP = /^(Datetime)+(Filter|Range)Lookup$/;
/** Required text, for which `is_null` answers rightly. */
const NEVER_BLANK = String.raw`((?!ImageAttachment|ProviderAccount|FHRPGroup\.)\w+\.name|IPAddress\.address|WirelessLAN\.ssid|\w+\.(slug|model|app_label|username|cid|account|prefix|mac_address|(start|end)_address|path))`;
const UNPLUGGED = 'name:{exact:"unplugged"}';
const vids = (range: string): string => `vid:{comparison_lookup:{range:{${range}}}}`;
const RESTRICTED_USER = 'date_joined:{gte:"2024-03-01",lt:"2024-03-02"}';

/** Operators and values that compare something other than they seem to. */
export const VALUES: readonly QuirkEntry[] = [
  {
    id: 'half-range',
    match: { type: /RangeLookup$/, test: 'openRange' },
    reason: 'A range without both ends matches nothing.',
    fix: 'Give `start` and `end`, or compare with `gte` or `lte`.',
    proofs: [
      proof('vlan', vids('start:1'), 'nothing', 'vid:{comparison_lookup:{gte:1}}'),
      proof('site', 'created:{range:{start:"2020-01-01"}}', 'nothing', 'created:{gte:"2020-01-01"}'),
    ],
  },
  {
    id: 'reversed-range',
    match: { type: /RangeLookup$/, test: 'reversedRange' },
    reason: 'A range whose start lies past its end matches nothing.',
    fix: 'Swap `start` and `end`.',
    proofs: [proof('vlan', vids('start:4094,end:1'), 'nothing', vids('start:1,end:4094'))],
  },
  {
    id: 'blank-is-not-null',
    match: {
      path: new RegExp(String.raw`^(?!${NEVER_BLANK}\.)\w+\.\w+\.is_null$`),
      within: /^StrFilterLookup$/,
      test: 'neverNull',
    },
    reason: '`<column>` is never null: NetBox stores it as "" when it is blank.',
    fix: 'For blank write `<column>: {exact: ""}`; for filled in, `<column>: {regex: "."}`.',
    proofs: [
      proof('device', 'serial:{is_null:true}', 'nothing', 'serial:{exact:""}'),
      proof('device', 'serial:{is_null:false}', 'everything', 'serial:{regex:"."}'),
    ],
  },
  {
    id: 'time-zone-is-not-null',
    match: { path: /^Site\.time_zone\.is_null$/ },
    reason: 'NetBox shows a missing time zone as null, but stores it as "".',
    fix: 'For none write `time_zone: {exact: ""}`; for any, `time_zone: {regex: "."}`.',
    proofs: [proof('site', 'time_zone:{is_null:true}', 'nothing', 'time_zone:{exact:""}')],
  },
  {
    id: 'blank-is-null',
    match: { path: /^(?!Site\.time_zone\.)\w+\.\w+\.(i_)?exact$/, value: /^$/, test: 'blankIsNull' },
    effect: 'note',
    reason: 'A blank `<column>` may be stored as null, which does not equal "".',
    fix: 'To include those rows, add `OR: {<column>: {is_null: true}}`.',
    proofs: [proof('device', 'asset_tag:{exact:""}', 'nothing', 'asset_tag:{is_null:true}')],
  },
  {
    id: 'unplugged-is-not-null',
    match: { path: /^(?!CableTermination\.)\w+\.cable_end\.is_null$/ },
    versions: { since: '4.5', until: '4.6.6' },
    reason: 'When a cable is deleted, NetBox sets `cable_end` to "", which is not null.',
    fix: 'Write `cable: {created: {is_null: <value>}}`.',
    proofs: [
      proof(
        'interface',
        `${UNPLUGGED},cable_end:{is_null:true}`,
        'nothing',
        `${UNPLUGGED},cable:{created:{is_null:true}}`,
      ),
    ],
  },
  {
    id: 'sharp-s',
    match: { path: /\.name\.i_(exact|contains|starts_with|ends_with)$/, value: /ß/ },
    versions: { until: '4.7.1' },
    effect: 'note',
    reason: 'On sites, devices, tenants and many more, a value with ß matches no name where case is ignored.',
    fix: 'There, write ss, which matches both spellings.',
    proofs: [proof('device', 'name:{i_contains:"straße"}', 'nothing', 'name:{i_contains:"strasse"}')],
  },
  {
    id: 'choices-match-labels',
    match: { path: /^CustomFieldChoiceSet\.extra_choices\.(contains|overlap|contained_by)$/ },
    versions: { until: '4.6.3' },
    effect: 'note',
    reason: '`<key>` compares the labels of the choices as well as their values.',
    fix: 'Give a value that is no label of another choice.',
    proofs: [
      proof('custom_field_choice_set', 'extra_choices:{contains:"Gold Tier"}', 'otherRows', 'name:{in_list:[]}'),
    ],
  },
  {
    id: 'null-through-relation',
    match: { path: /^\w+\.\w+(\.\w+_lookup)?\.is_null$/, value: /^true$/, below: 'relation', test: 'ambiguousNull' },
    effect: 'note',
    reason: 'Through a relation, `is_null` also matches the rows that have no such relation.',
    fix: 'To leave those out, add `created: {is_null: false}` beside `<column>`.',
    proofs: [
      proof(
        'device',
        'rack:{facility_id:{is_null:true}}',
        'otherRows',
        'rack:{facility_id:{is_null:true},created:{is_null:false}}',
      ),
    ],
  },
  {
    id: 'text-operator-on-boolean',
    match: { path: /\.(i_\w+|contains|starts_with|ends_with|regex)$/, within: /^BoolFilterLookup$/ },
    reason: '`<key>` is a text operator; on a boolean it fails, or matches by the spelling of the value.',
    fix: 'Write `exact: true` or `exact: false`.',
    proofs: [
      proof('interface', 'enabled:{contains:true}', 'nothing', 'enabled:{exact:true}'),
      proof('interface', 'enabled:{i_exact:true}', 'error'),
    ],
  },
  {
    id: 'word-boundary',
    match: { path: /\.(i_)?regex$/, value: /(^|[^\\])(\\\\)*\\[bB]/ },
    reason: 'In PostgreSQL, `\\b` is a backspace and `\\B` a backslash.',
    fix: 'Write `\\y` for a word boundary and `\\Y` for none.',
    proofs: [proof('device', 'name:{regex:"\\\\brtr1\\\\b"}', 'nothing', 'name:{regex:"\\\\yrtr1\\\\y"}')],
  },
  {
    id: 'day-as-instant',
    match: { path: /\.(exact|in_list)$/, within: INSTANT_LOOKUP, value: DAY },
    reason: 'NetBox takes <value> as midnight, so the rest of that day does not match.',
    fix: 'For a whole day write `<column>: {gte: "<value>", lt: "…"}` with the next day.',
    proofs: [proof('user', 'date_joined:{exact:"2024-03-01"}', 'nothing', RESTRICTED_USER)],
  },
  {
    id: 'day-as-bound',
    match: { path: /\.(lte|gt|end)$/, within: INSTANT_LOOKUP, value: DAY },
    effect: 'note',
    reason: '<value> means the start of that day, not its end.',
    fix: 'For its end, compare with the next day, by `lt` or `gte`.',
    proofs: [proof('user', 'date_joined:{gte:"2024-03-01",lte:"2024-03-01"}', 'nothing', RESTRICTED_USER)],
  },
];
