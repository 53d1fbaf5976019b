import { required, whole } from './arguments.js';
import { BRIEF, compactAs, FIELDS, OBJECT_TYPE, selectionOf } from './rows.js';
import { defineTool } from './tool.js';

export const getObjectById = defineTool({
  name: 'netbox_get_object_by_id',
  description: 'Read one object by its numeric id.',
  arguments: { object_type: OBJECT_TYPE, object_id: required(whole(1)), fields: FIELDS, brief: BRIEF },
  whenTooLarge: 'Name only the fields that you need.',
  async run({ object_type, object_id, fields, brief }, call) {
    const row = await call.netbox.getById(object_type, object_id, {
      ...selectionOf(fields, brief),
      signal: call.signal,
    });
    return (await compactAs(object_type, [row], fields, call))[0];
  },
});
