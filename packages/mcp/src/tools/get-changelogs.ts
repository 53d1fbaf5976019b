import { NetBoxError } from 'netbox-ts/live';
import { commaNames, names, object, text, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readPages } from './paging.js';
import { quotedListWarnings } from './quoted-lists.js';
import { BRIEF, compactAs, FEWER_ROWS, selectionOf } from './rows.js';
import { defineTool } from './tool.js';

export const getChangelogs = defineTool({
  name: 'netbox_get_changelogs',
  description: 'Who changed what and when, newest first, with the data before and after.',
  arguments: {
    filters: object('Such as user_name, action (create, update, delete), time_after, time_before (ISO 8601), q'),
    object_type: text('Only changes to this type, such as dcim.device'),
    object_id: whole(1, 'Only changes to this object; needs object_type'),
    limit: whole(1, 'Default 20'),
    offset: whole(0),
    fields: names('Such as time, user_name, action, changed_object, prechange_data, postchange_data'),
    brief: BRIEF,
    ordering: commaNames('"time" for oldest first'),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run({ filters, object_type, object_id, limit = 20, offset = 0, fields, brief, ordering }, call) {
    const { netbox, settings, signal } = call;
    const subject = subjectOf(object_type, object_id);
    const options = {
      filters,
      ...selectionOf(fields, brief),
      ...(ordering?.length && { ordering }),
      signal,
    };
    return readPages(
      async (window) => {
        const read = { ...options, ...window };
        const page = await netbox.changelogs(subject ? { ...read, ...subject } : read);
        const warnings = [...page.warnings, ...quotedListWarnings(filters)];
        return { ...page, warnings, results: await compactAs('core.objectchange', page.results, fields, call) };
      },
      { limit, offset },
      settings,
    );
  },
});

function subjectOf(objectType?: string, objectId?: number): { objectType: string; objectId?: number } | undefined {
  if (objectType !== undefined) return objectId === undefined ? { objectType } : { objectType, objectId };
  if (objectId === undefined) return undefined;
  const issues = [{ key: 'object_id', reason: 'Objects of many types have this id.', fix: 'Give object_type too.' }];
  throw new NetBoxError('refused', 'The arguments were refused.', { issues });
}
