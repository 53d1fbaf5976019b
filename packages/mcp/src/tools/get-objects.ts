import { PRODUCT } from 'netbox-ts/live';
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
    object_type: required(text(PRODUCT.hints.types)),
    filters: object(PRODUCT.hints.filters),
    fields: names(PRODUCT.hints.fields),
    brief: BRIEF,
    limit: whole(1, 'Default 5; raise it to list all'),
    offset: whole(0),
    ordering: commaNames(PRODUCT.hints.ordering),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run: ({ object_type, limit = 5, ...rest }, call) =>
    readList(object_type, { ...rest, limit }, call, (options) => call.netbox.getObjects(object_type, options)),
});
