import { NAUTOBOT_SEARCH_TYPES } from '@netbox-ts/catalog/nautobot';
import { mapValues, type Row } from '../../../base/records.js';
import type { Product } from '../../../methods/types/product.js';
import type { RackUnit } from '../../../methods/types/related.js';
import { flatRelated, spansOf } from '../../common/related-rows.js';
import { SHORT_TYPES } from '../../common/short-types.js';
import { LARGEST_PAGE } from '../rest/rows.js';
import { CHANGELOG } from '../secrets.js';
import { HINTS } from './hints.js';
import { namesFrom } from './names.js';
import { shorten, standsFor, withoutPadding } from './short-forms.js';

/** What tells rows apart at a glance, most telling first. */
const GLANCE = `termination_a termination_b device virtual_machine provider manufacturer status type location_type
  location rack role device_type namespace primary_ip4 cluster dns_name tenant description`.split(/\s+/);
const MOST_AT_A_GLANCE = 5;

/** Fields that are declared as JSON, and hold the server's own objects. */
const NESTING = /(^|\.)(terminations|connected_endpoint|cable_peer|termination_[ab]|\w+_object|owner|scope|origin)$/;
const INSIDE_JSON = /(^|\.)(cf_\w+|custom_fields|\w*(config_context|data)\w*)\./;

/** Nautobot's names, examples and short forms, for a front end such as the MCP server. */
export const PRODUCT: Product = {
  key: 'nautobot',
  name: 'Nautobot',
  hints: HINTS,
  search: { filter: 'q', ...NAUTOBOT_SEARCH_TYPES },
  shortTypes: SHORT_TYPES,
  ids: { are: 'UUID', pattern: /^([\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}|\d+)$/i },
  nameField: 'display',
  hasBrief: false,
  glance(fields) {
    const has = (name: string): boolean => fields.includes(name);
    // The long id comes last, where a narrow terminal leaves it out.
    return [...['display'].filter(has), ...GLANCE.filter(has).slice(0, MOST_AT_A_GLANCE), ...['id'].filter(has)];
  },
  idSuffix: '_id',
  graphql: { typeSuffix: 'Type' },
  isUsersJson: ({ name, kind }) => kind === 'json' && (!NESTING.test(name) || INSIDE_JSON.test(name)),
  names: namesFrom,
  shorten,
  withoutPadding,
  standsFor,
  related: { limited: 'available-', flatten: flatRelated, shorten: shortRelated },
  changes: {
    type: CHANGELOG.label,
    pageSize: LARGEST_PAGE,
    hasCursor: false,
    states: [],
    needs: (fields) => (fields?.includes('changed_object') ? [...fields, 'object_repr'] : fields),
    named(change) {
      const { changed_object, object_repr: name } = change;
      return changed_object === null && name ? { ...change, changed_object: { name } } : change;
    },
  },
};

function shortRelated(read: string, results: readonly unknown[]): unknown {
  if (read === 'elevation') return spansOf(results as RackUnit[], shorten);
  // A note or a line of a log is wanted for its text, and not for its name.
  if (read === 'notes' || read === 'logs')
    return (results as Row[]).map((row) => withoutPadding(mapValues(row, (value) => shorten(value))));
  return shorten(results, true);
}
