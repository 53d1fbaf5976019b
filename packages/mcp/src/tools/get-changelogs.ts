import { pick } from '../shape/record.js';
import { commaNames, names, object, text, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readList } from './list.js';
import { BRIEF, FEWER_ROWS } from './rows.js';
import { defineTool } from './tool.js';

export const getChangelogs = defineTool({
  name: 'netbox_get_changelogs',
  description: 'Who changed what and when, newest first. To count changes, group core.objectchange.',
  arguments: {
    filters: object('Such as user_name, action (create, update, delete), time_after, time_before (ISO 8601), q'),
    object_type: text('Only changes to this type'),
    object_id: whole(1, 'Needs object_type'),
    limit: whole(1, 'Default 20'),
    offset: whole(0),
    fields: names('Such as time, user_name, action, changed_object, prechange_data, postchange_data.status'),
    brief: BRIEF,
    ordering: commaNames('"time" for oldest first'),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run({ object_type, object_id, limit = 20, ...rest }, call) {
    const subject = pick({ objectType: object_type, objectId: object_id }, (value) => value !== undefined);
    const read = (options: object) => call.netbox.changelogs({ ...options, ...subject });
    return readList('core.objectchange', { ...rest, limit }, call, read);
  },
});
