import type { Catalog } from './catalog.js';
import { modelWith } from './model/create.js';
import { customFieldFilters } from './model/custom-fields.js';
import { inferRule } from './model/infer.js';
import { isSortable } from './model/sortable.js';
import type { Dialect, Model } from './model.js';
import { QUIRKS } from './quirks/table.js';
import { acrossTypes } from './relations/across-types.js';
import { customRelations, filterOf, forwardRelations, isMirror, leadsBack } from './relations/links.js';

const NETBOX: Dialect = {
  name: 'NetBox',
  unsetLookup: 'empty',
  ignoresUnknown: true,
  hasBrief: true,
  customKey: /^(\w+_by_)?cf_\w+$/,
  inferRule,
  isSortable,
  customFilters: customFieldFilters,
  forwardRelations,
  customRelations,
  leadsBack,
  isMirror,
  filterOf,
  acrossTypes,
};

/** The model of a NetBox's catalog. */
export function createModel(catalog: Catalog): Model {
  return modelWith(NETBOX, QUIRKS, catalog);
}
