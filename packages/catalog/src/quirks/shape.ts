import type { Quirk } from './quirk.js';

/** Selecting and sorting. */
export const SHAPE_QUIRKS: readonly Quirk[] = [
  {
    id: 'fields-ignored',
    types: ['core.objectchange', 'core.objecttype', 'core.job'],
    versions: { until: '4.5.1' },
    effect: { is: 'ignoresFields' },
    about: '`fields` on changes, jobs and object types',
    reason: 'NetBox sends whole rows.',
    fix: 'The client drops the other fields.',
    proof: { get: 'core/object-changes?fields=id', shows: 'whole rows' },
  },
];
