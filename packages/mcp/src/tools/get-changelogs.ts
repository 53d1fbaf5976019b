import { pick, type Row } from '@netbox-ts/client/base/records';
import { PRODUCT } from 'netbox-ts/live';
import { commaNames, names, object, text, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readList } from './list.js';
import { BRIEF, FEWER_ROWS } from './rows.js';
import { defineTool } from './tool.js';

const { changes, hints } = PRODUCT;

export const getChangelogs = defineTool({
  name: 'netbox_get_changelogs',
  description: `Who changed what and when, newest first. To count changes, group ${changes.type}.`,
  arguments: {
    filters: object(hints.changeFilters),
    object_type: text('Only changes to this type'),
    object_id: whole(1, 'Needs object_type'),
    limit: whole(1, 'Default 20'),
    offset: whole(0),
    fields: names(hints.changeFields),
    brief: BRIEF,
    ordering: commaNames(hints.changeOrdering),
  },
  whenTooLarge: FEWER_ROWS,
  before: liftOptions,
  run({ object_type, object_id, limit = 20, ...rest }, call) {
    const subject = pick({ objectType: object_type, objectId: object_id }, (value) => value !== undefined);
    async function read(options: { fields?: string[] }) {
      const page = await call.netbox.changelogs({ ...options, fields: changes.needs(options.fields), ...subject });
      return { ...page, results: (page.results as Row[]).map(changes.named) };
    }
    return readList(changes.type, { ...rest, limit }, call, read);
  },
});
