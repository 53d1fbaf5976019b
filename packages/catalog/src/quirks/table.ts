import { ADDRESS_QUIRKS } from './addresses.js';
import { BROKEN_QUIRKS } from './broken.js';
import { CACHED_QUIRKS } from './cached.js';
import { COUNT_QUIRKS } from './counts.js';
import { CUSTOM_FIELD_QUIRKS } from './custom-fields.js';
import { INHERITED_QUIRKS } from './inherited.js';
import { LINK_QUIRKS } from './links.js';
import { MEANING_QUIRKS } from './meanings.js';
import { ORDER_QUIRKS } from './orders.js';
import { PLACEMENT_QUIRKS } from './placement.js';
import type { Quirk } from './quirk.js';
import { RELATION_QUIRKS } from './relations.js';
import { SHAPE_QUIRKS } from './shape.js';
import { TEXT_QUIRKS } from './text.js';
import { UNDECLARED_QUIRKS } from './undeclared.js';
import { VALUE_QUIRKS } from './values.js';

/** Every REST quirk. They apply in this order, so those that settle a filter's kind come first. */
export const QUIRKS: readonly Quirk[] = [
  ...VALUE_QUIRKS,
  ...RELATION_QUIRKS,
  ...ADDRESS_QUIRKS,
  ...BROKEN_QUIRKS,
  ...UNDECLARED_QUIRKS,
  ...MEANING_QUIRKS,
  ...PLACEMENT_QUIRKS,
  ...ORDER_QUIRKS,
  ...CACHED_QUIRKS,
  ...INHERITED_QUIRKS,
  ...LINK_QUIRKS,
  ...TEXT_QUIRKS,
  ...COUNT_QUIRKS,
  ...CUSTOM_FIELD_QUIRKS,
  ...SHAPE_QUIRKS,
];
