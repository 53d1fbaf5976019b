import { commaNames, names, object, required, text, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readList } from './list.js';
import { BRIEF, FEWER_ROWS } from './rows.js';
import { defineTool } from './tool.js';

export const getObjects = defineTool({
  name: 'netbox_get_objects',
  description:
    'List or count objects, across relations, in one call. count is the total. A wrong call is refused with the form that works, so just try.',
  arguments: {
    object_type: required(text('Such as dcim.device, ipam.ipaddress')),
    filters: object(
      'All must hold. Any of: {"status":["active","planned"]}. Related: {"site":{"name":"HQ"}}. Children, some or none: {"interfaces":{"none":{"enabled":true}}}. Also AND, NOT: {"OR":[{"tenant_id":"null"},{"serial__empty":true}]}. Suffixes: __n not, __ic contains, __gte, __lte. Custom field: cf_<name>. No __in, no site__name',
    ),
    fields: names('Always name the few you need. Paths follow relations: site.region.name, interfaces.name'),
    brief: BRIEF,
    limit: whole(1, 'Default 5; raise it to list all'),
    offset: whole(0),
    ordering: commaNames('Such as "site,-name"'),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run: ({ object_type, limit = 5, ...rest }, call) =>
    readList(object_type, { ...rest, limit }, call, (options) => call.netbox.getObjects(object_type, options)),
});
