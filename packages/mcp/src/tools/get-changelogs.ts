import type { Row } from '@netbox-ts/client/base/records';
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
    async function read(options: { fields?: string[] }) {
      const fields = options.fields?.includes('changed_object') ? [...options.fields, 'object_repr'] : options.fields;
      const page = await call.netbox.changelogs({ ...options, fields, ...subject });
      return { ...page, results: (page.results as Row[]).map(withName) };
    }
    return readList('core.objectchange', { ...rest, limit }, call, read);
  },
});

/** A deleted object is known only by the name that it had. */
function withName(change: Row): Row {
  const { changed_object, object_repr: name } = change;
  return changed_object === null && name ? { ...change, changed_object: { display: name, name } } : change;
}
