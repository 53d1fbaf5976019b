import type { Quirk } from '../../quirks/quirk.js';
import type { Condition } from '../../remedy.js';

export const NULL = /^null$/;
export const EQUALITY = /^n?$/;
const TEXTS = ['text', 'choice', 'mac', 'timeZone'] as const;
/** The planner sends this as `__nre`, which keeps both blanks and nulls. */
const BLANK: Condition = { NOT: { OWN: { '{base}__re': '.' } } };
const EACH_BY_ITSELF = 'Each value is asked by itself.';

export const VALUE_QUIRKS: readonly Quirk[] = [
  {
    id: 'whole-numbers',
    types: ['dcim.interface', 'ipam.service', 'wireless.radioprofile'],
    match: { base: ['vlan', 'ports', 'channel_width'] },
    effect: { is: 'corrected', kind: 'integer' },
    about: '`vlan` on interfaces, `ports` and `channel_width`',
    reason: 'They are declared as any number, and a fraction crashes Nautobot or is cut off.',
    fix: 'The value is checked first.',
    proof: { get: 'dcim/interfaces?vlan=10.5', shows: { status: 500 } },
  },
  {
    id: 'interface-kind',
    types: ['dcim.interface'],
    match: { base: ['kind'], kinds: ['text'] },
    effect: { is: 'corrected', kind: 'choice', choices: ['physical', 'virtual', 'wireless'], closedChoices: true },
    about: '`kind` on interfaces, in 2.4',
    reason: 'It is declared as text, and finds nothing for a word that it does not know.',
    fix: 'The value is checked first.',
    proof: { get: 'dcim/interfaces?kind=nonsense', shows: 'no row', versions: { until: '3.0' } },
  },
  {
    id: 'max-depth',
    match: { base: ['max_depth'] },
    effect: { is: 'corrected', kind: 'integer', min: 1 },
    about: '`max_depth` below 1',
    reason: 'Nautobot ignores it, since the roots have depth 1.',
    fix: 'The value is checked first.',
    proof: { get: 'dcim/locations?max_depth=0', shows: 'every row' },
  },
  {
    id: 'time-zone',
    match: { base: ['time_zone'] },
    effect: { is: 'corrected', kind: 'timeZone' },
    about: '`time_zone`',
    reason: 'An unknown zone in a negation crashes Nautobot.',
    fix: 'The value is checked first.',
    proof: { get: 'dcim/locations?time_zone__n=nonsense', shows: { status: 500 } },
  },
  ...[undefined, ['select']].map(
    (custom): Quirk => ({
      id: `part-of-${custom ? 'custom-' : ''}choice`,
      match: { kinds: ['choice', 'timeZone'], lookup: /^n?(i(c|e|sw|ew)|i?re)$/, ...(custom && { custom }) },
      effect: { is: 'corrected', kind: 'text' },
      about: 'lookups of text on a choice',
      reason: 'They take any text, and not only whole choices.',
      fix: 'They are checked as text.',
      proof: { get: 'dcim/devices?face__isw=fr', shows: { sameAs: 'dcim/devices?face=front' } },
    }),
  ),
  {
    id: 'null-on-tree-text',
    types: ['dcim.location', 'dcim.rackgroup', 'tenancy.tenantgroup'],
    match: { kinds: TEXTS, lookup: EQUALITY, hasField: true },
    effect: { is: 'remedied', values: NULL, ask: { WHERE: { '{base}': { in: ['null', ''] } } } },
    about: "`'null'` on text or a choice of a location, a rack group or a tenant group",
    reason: 'It misses blanks, which is how unset text is stored.',
    fix: 'The values are read and judged, so that in a join the linked row decides, and not its ancestors.',
    proof: { get: 'dcim/locations?facility=null', shows: 'no row' },
  },
  {
    id: 'null-on-text',
    match: { kinds: TEXTS, lookup: EQUALITY },
    effect: { is: 'remedied', values: NULL, ask: BLANK },
    about: "`'null'` on any other text, choice or MAC address",
    reason: 'It misses blanks, which is how unset text is stored.',
    fix: 'It is sent as `{base}__nre=.`, which finds blanks and nulls.',
    proof: { get: 'dcim/devices?serial=null', shows: 'no row' },
  },
  {
    id: 'null-on-number',
    match: { kinds: ['integer', 'decimal', 'date', 'datetime', 'uuid'], lookup: EQUALITY },
    effect: { is: 'remedied', values: NULL, ask: { '{base}__isnull': true } },
    about: "`'null'` on a number, a time or an id",
    reason: 'Nautobot rejects it.',
    fix: 'It is sent as `{base}__isnull`.',
    proof: { get: 'dcim/devices?position=null', shows: { status: 400 } },
  },
  {
    id: 'unset-choice',
    match: { kinds: ['choice'], lookup: /^isnull$/ },
    effect: { is: 'remedied', ask: BLANK },
    about: '`__isnull` on a choice',
    reason: 'It crashes Nautobot.',
    fix: 'It is sent as `{base}__nre=.`.',
    proof: { get: 'dcim/power-feeds?breaker_pole_count__isnull=true', shows: { status: 500 } },
  },
  {
    id: 'serial-negation',
    types: ['dcim.device', 'dcim.inventoryitem', 'dcim.rack'],
    match: { base: ['serial'], lookup: /^n$/ },
    effect: { is: 'corrected', sendAs: ['{base}__nie'] },
    about: '`serial__n` on devices, racks and inventory items',
    reason: 'It minds case and `serial` does not, so a row can match both.',
    fix: 'It is sent as `serial__nie`.',
    proof: { get: 'dcim/devices?serial__n=sn000', shows: { includesRowsOf: 'dcim/devices?serial=sn000' } },
  },
  {
    id: 'last-time-wins',
    match: { kinds: ['date', 'datetime'] },
    effect: { is: 'corrected', oneAtATime: true },
    about: 'a list of days or instants',
    reason: 'Only the last value counts.',
    fix: EACH_BY_ITSELF,
    proof: {
      get: 'circuits/circuits?install_date=2023-09-15&install_date=2021-05-01',
      shows: { missesRowsOf: 'circuits/circuits?install_date=2023-09-15' },
    },
  },
  {
    id: 'each-content-type',
    match: { kinds: ['contentType'], base: /(content|object)_type$/, hasField: true },
    effect: { is: 'corrected', oneAtATime: true },
    about: 'a list of object types, where a row has one',
    reason: 'On some types a row must have all of them, which none can.',
    fix: EACH_BY_ITSELF,
    proof: {
      get: 'extras/object-metadata?assigned_object_type=dcim.device&assigned_object_type=dcim.location',
      shows: 'no row',
    },
  },
  {
    id: 'all-tags',
    match: { base: ['tags'] },
    effect: { is: 'corrected', list: 'all' },
    about: '`tags`',
    reason: 'A list of tags means all of them.',
    fix: 'It is never split. For any of them, use `OR`.',
    proof: { get: 'dcim/devices?tags=amber&tags=cobalt', shows: { missesRowsOf: 'dcim/devices?tags=amber' } },
  },
  {
    id: 'all-content-types',
    types: [
      'cloud.cloudresourcetype',
      'dcim.location',
      'dcim.locationtype',
      ...['customfield', 'jobhook', 'metadatatype', 'status', 'tag', 'webhook'].map((name) => `extras.${name}`),
    ],
    match: { base: ['content_types', 'content_type'] },
    effect: { is: 'corrected', list: 'all' },
    about: '`content_types`, but not on roles, and `content_type` on locations',
    reason: 'A list means all of them.',
    fix: 'It is never split. For any of them, use `OR`.',
    proof: {
      get: 'extras/statuses?content_types=dcim.device&content_types=dcim.cable',
      shows: { missesRowsOf: 'extras/statuses?content_types=dcim.device' },
    },
  },
  ...[
    /^(dh_group|pfs_group|(encryption|integrity)_algorithm|provided_contents|scoped_fields)$/,
    /^allowed_channel_list$/,
  ].map(
    (base, isNumber): Quirk => ({
      id: `list-as-text-${isNumber ? 'numbers' : 'words'}`,
      match: { base, hasField: true, kinds: ['text'] },
      effect: {
        is: 'remedied',
        ...(isNumber && { rule: { kind: 'integer' } }),
        ask: { OWN: { '{key}': '{values}' }, WHERE: { '{base}': { in: '{values}' } } },
      },
      about: '`dh_group`, `encryption_algorithm`, `allowed_channel_list` and other fields that hold a list',
      reason: 'Nautobot searches the list as one text, so 1 finds 14, and DES finds 3DES.',
      fix: 'The items of the rows that it finds are compared with the values.',
      proof: {
        get: 'vpn/vpn-phase-1-policies?dh_group=1',
        shows: { includesRowsOf: 'vpn/vpn-phase-1-policies?dh_group=14' },
      },
    }),
  ),
  {
    id: 'no-such-time',
    match: { base: ['created', 'last_updated'], hasField: false },
    effect: { is: 'refused' },
    about: '`created` and `last_updated` on assignments and other types that keep no times',
    reason: 'This type keeps no such time, and the filter crashes Nautobot.',
    fix: 'Put it on a related row, or read the change log.',
    proof: { get: 'ipam/ip-address-to-interface?created=2024-01-01T00:00:00Z', shows: { status: 500 } },
  },
];
