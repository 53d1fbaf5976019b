import type { Quirk } from '../../quirks/quirk.js';
import { ADDRESS_QUIRKS } from './addresses.js';
import { CUSTOM_FIELD_QUIRKS } from './custom-fields.js';
import { MEANING_QUIRKS } from './meanings.js';
import { REFERENCE_QUIRKS } from './references.js';
import { SHAPE_QUIRKS } from './shape.js';
import { VALUE_QUIRKS } from './values.js';

/** What Nautobot's OpenAPI document does not tell. They apply in this order, so those that settle a kind come first. */
export const NAUTOBOT_QUIRKS: readonly Quirk[] = [
  ...ADDRESS_QUIRKS,
  ...REFERENCE_QUIRKS,
  ...VALUE_QUIRKS,
  ...MEANING_QUIRKS,
  ...CUSTOM_FIELD_QUIRKS,
  ...SHAPE_QUIRKS,
];
