import { PAGE_SIZE } from '../../../http/lists.js';
import type { Product } from '../../../methods/types/product.js';
import type { RackUnit } from '../../../methods/types/related.js';
import { SEARCH } from '../backend.js';
import { CHANGELOG } from '../secrets.js';
import { HINTS } from './hints.js';
import { flatRelated, spansOf } from './related.js';
import { shorten, standsFor, withoutPadding } from './short-forms.js';

/** NetBox's names, examples and short forms, for a front end such as the MCP server. */
export const PRODUCT: Product<keyof typeof HINTS> = {
  name: 'NetBox',
  hints: HINTS,
  search: SEARCH,
  nameField: 'display',
  idSuffix: '_id',
  graphql: { filterArgument: 'filters', typeSuffix: 'Type', logicalKey: 'AND' },
  shorten,
  withoutPadding,
  standsFor,
  related: {
    limited: 'available-',
    flatten: flatRelated,
    shorten: (read, results) => (read === 'elevation' ? spansOf(results as RackUnit[]) : shorten(results)),
  },
  changes: {
    type: CHANGELOG.label,
    pageSize: PAGE_SIZE,
    needs: (fields) => (fields?.includes('changed_object') ? [...fields, 'object_repr'] : fields),
    named(change) {
      const { changed_object, object_repr: name } = change;
      return changed_object === null && name ? { ...change, changed_object: { display: name, name } } : change;
    },
  },
};
