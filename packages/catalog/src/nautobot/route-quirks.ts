import type { Quirk } from '../quirks/quirk.js';

/** The fields to which GraphQL gives other values than REST. A live sweep compares all the others. */
export const ROUTE_QUIRKS: readonly Quirk[] = [
  {
    id: 'images-by-rest',
    effect: { is: 'restOnly', fields: /^(front|rear)_image$/ },
    types: ['dcim.devicetype', 'dcim.moduletype'],
    about: '`front_image` and `rear_image`',
    reason: "GraphQL sends an image's path or blank text, and REST its address or null.",
    fix: 'A read that names them goes by REST.',
    proof: { get: 'dcim/device-types/', shows: { sends: 'front_image' } },
  },
];
