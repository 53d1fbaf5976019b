import { PAGE_SIZE } from '../../../http/lists.js';
import type { Product } from '../../../methods/types/product.js';
import type { RackUnit } from '../../../methods/types/related.js';
import { flatRelated, spansOf } from '../../common/related-rows.js';
import { SHORT_TYPES } from '../../common/short-types.js';
import { SEARCH } from '../backend.js';
import { CHANGELOG } from '../secrets.js';
import { HINTS } from './hints.js';
import { shorten, standsFor, withoutPadding } from './short-forms.js';

/** What tells rows apart at a glance, most telling first. */
const GLANCE =
  `a_terminations b_terminations interface_a interface_b device virtual_machine provider manufacturer status
  type site scope rack role device_type vrf group region assigned_object primary_ip cluster dns_name
  slug tenant description`.split(/\s+/);
const MOST_AT_A_GLANCE = 6;

/** NetBox's names, examples and short forms, for a front end such as the MCP server. */
export const PRODUCT: Product = {
  key: 'netbox',
  name: 'NetBox',
  hints: HINTS,
  search: SEARCH,
  shortTypes: SHORT_TYPES,
  ids: { are: 'numeric', pattern: /^\d+$/ },
  nameField: 'display',
  hasBrief: true,
  glance(fields) {
    const has = (name: string): boolean => fields.includes(name);
    return [...['id', 'display'].filter(has), ...GLANCE.filter(has).slice(0, MOST_AT_A_GLANCE)];
  },
  idSuffix: '_id',
  graphql: { filterArgument: 'filters', typeSuffix: 'Type', logicalKey: 'AND' },
  isUsersJson: ({ kind }) => kind === 'json',
  shorten,
  withoutPadding,
  standsFor,
  related: {
    limited: 'available-',
    flatten: flatRelated,
    shorten: (read, results) => (read === 'elevation' ? spansOf(results as RackUnit[], shorten) : shorten(results)),
  },
  changes: {
    type: CHANGELOG.label,
    pageSize: PAGE_SIZE,
    hasCursor: true,
    states: ['prechange_data', 'postchange_data'],
    needs: (fields) => (fields?.includes('changed_object') ? [...fields, 'object_repr'] : fields),
    named(change) {
      const { changed_object, object_repr: name } = change;
      return changed_object === null && name ? { ...change, changed_object: { display: name, name } } : change;
    },
  },
};
