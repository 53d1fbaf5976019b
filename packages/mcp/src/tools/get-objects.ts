import { commaNames, object, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readPages } from './paging.js';
import { quotedListWarnings } from './quoted-lists.js';
import { BRIEF, compactAs, FEWER_ROWS, FIELDS, OBJECT_TYPE, selectionOf } from './rows.js';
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
  run({ object_type, filters, fields, brief, limit = 5, offset = 0, ordering }, call) {
    const { netbox, settings, signal } = call;
    const options = { filters, ...selectionOf(fields, brief), ...(ordering?.length && { ordering }), signal };
    return readPages(
      async (window) => {
        const page = await netbox.getObjects(object_type, { ...options, ...window });
        const warnings = [...page.warnings, ...quotedListWarnings(filters)];
        return { ...page, warnings, results: await compactAs(object_type, page.results, fields, call) };
      },
      { limit, offset },
      settings,
    );
  },
});
