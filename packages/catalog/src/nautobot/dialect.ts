import type { Catalog } from '../catalog.js';
import { modelWith } from '../model/create.js';
import type { Dialect, Model } from '../model.js';
import { customFilters } from './custom-fields.js';
import { inferRule, isSortable } from './infer.js';
import { NAUTOBOT_QUIRKS } from './quirks/table.js';
import { customRelations, filterOf, forwardRelations, leadsBack } from './relations.js';
import { ROUTE_QUIRKS } from './route-quirks.js';

export { NAUTOBOT_QUIRKS } from './quirks/table.js';
export { NAUTOBOT_SEARCH_TYPES } from './search.js';

const NAUTOBOT: Dialect = {
  name: 'Nautobot',
  unsetLookup: 'isnull',
  ignoresUnknown: false,
  hasBrief: false,
  withheldActions: ['napalm', 'check', 'cancel', 'download'],
  customKey: /^(cf|cr|rel)_\w+$/,
  inferRule,
  isSortable,
  customFilters,
  forwardRelations,
  customRelations,
  leadsBack,
  isMirror: () => false,
  filterOf,
};

/** The model of a Nautobot's catalog. */
export function createNautobotModel(catalog: Catalog): Model {
  return modelWith(NAUTOBOT, [...NAUTOBOT_QUIRKS, ...ROUTE_QUIRKS], catalog);
}
