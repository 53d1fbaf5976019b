import { warningsOf } from '../wording.js';
import { names, required, text, whole } from './arguments.js';
import { BRIEF, readerFor } from './rows.js';
import { defineTool } from './tool.js';

export const getObjectById = defineTool({
  name: 'netbox_get_object_by_id',
  description: 'Read one object by its numeric id.',
  arguments: {
    object_type: required(text()),
    object_id: required(whole(1)),
    fields: names('As in netbox_get_objects'),
    brief: BRIEF,
  },
  whenTooLarge: 'Name only the fields that you need.',
  async run({ object_type, object_id, fields, brief }, call) {
    const { options, present } = await readerFor(object_type, fields, brief, call);
    const shown = present([await call.netbox.getById(object_type, object_id, { ...options, signal: call.signal })]);
    return { ...shown.rows[0], ...warningsOf(shown) };
  },
});
