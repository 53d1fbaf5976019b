import type { Quirk } from '../quirks/quirk.js';

/** What Nautobot's OpenAPI document does not tell. They apply in this order. */
export const NAUTOBOT_QUIRKS: readonly Quirk[] = [
  {
    id: 'opt-in-fields',
    effect: { is: 'optIn', fields: /^(computed_fields|relationships|config_context)$/ },
    about: '`computed_fields`, `relationships` and `config_context`',
    reason: 'Nautobot sends them only on request.',
    fix: 'Name them in fields.',
    proof: { get: 'dcim/devices/', shows: { omits: 'computed_fields' } },
  },
  {
    id: 'all-tags',
    match: { base: ['tags'] },
    effect: { is: 'corrected', list: 'all' },
    about: '`tags`',
    reason: 'A list of tags means all of them.',
    fix: 'For any of them, use OR.',
    proof: { get: 'dcim/devices/?tags=amber&tags=cobalt', shows: { missesRowsOf: 'dcim/devices/?tags=amber' } },
  },
];
