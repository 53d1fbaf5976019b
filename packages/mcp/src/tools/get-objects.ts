import { commaNames, object, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readList } from './list.js';
import { BRIEF, FEWER_ROWS, FIELDS, OBJECT_TYPE } from './rows.js';
import { defineTool } from './tool.js';

export const getObjects = defineTool({
  name: 'netbox_get_objects',
  description:
    'List or count objects of one type. count is the total; next says how to go on when the list is cut. A filter that NetBox would ignore is refused with the form that works, so just try. Empty fields and zero counts are left out unless named in fields.',
  arguments: {
    object_type: OBJECT_TYPE,
    filters: object(
      'All must hold. Related objects by slug or id: {"site":"ams1"}, {"site_id":1}. Any of: {"status":["active","planned"]}. Unassigned: {"tenant_id":"null"}. Suffixes: __n not, __ic contains, __isw starts with, __gte, __lte, __empty. Custom field: cf_<name>. No __in, no site__name',
    ),
    fields: FIELDS,
    brief: BRIEF,
    limit: whole(1, 'Default 5'),
    offset: whole(0),
    ordering: commaNames('Such as "site,-name"; - is descending'),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run: ({ object_type, limit = 5, ...rest }, call) =>
    readList(object_type, { ...rest, limit }, call, (options) => call.netbox.getObjects(object_type, options)),
});
