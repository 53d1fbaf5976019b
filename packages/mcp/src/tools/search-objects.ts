import type { Row } from '@netbox-ts/client/base/records';
import { NetBoxError, type Page } from 'netbox-ts/live';
import { messageOf, warningsOf } from '../wording.js';
import { names, required, text, whole } from './arguments.js';
import { compactAs, FIELDS, selectionOf } from './rows.js';
import { defineTool } from './tool.js';

export const searchObjects = defineTool({
  name: 'netbox_search_objects',
  description:
    'Find objects by part of a name, address, serial or description when their type or id is unknown. Gives a list for each type; a type under failed was not searched.',
  arguments: {
    query: required(text()),
    object_types: names(
      'Default: devices, sites, addresses, interfaces, racks, VLANs, circuits, VMs, tenants and more',
    ),
    fields: FIELDS,
    limit: whole(1, 'For each type; default 5'),
  },
  whenTooLarge: 'Name fewer fields or object_types, or lower limit.',
  async run({ query, object_types, fields, limit = 5 }, call) {
    const { netbox, settings, signal } = call;
    const { results, failures } = await netbox.search(query, {
      ...(object_types?.length && { objectTypes: object_types }),
      ...selectionOf(fields),
      limit: Math.min(limit, settings.maxRestLimit || limit),
      partial: true,
      signal,
    });
    const failed = failures.map(({ objectType, error }) => [objectType, `${error.code}: ${messageOf(error)}`]);
    if (Object.keys(results).length === 0) {
      const lines = failed.map((failure) => failure.join(': '));
      throw new NetBoxError('search_failed', ['No type could be searched.', ...lines].join('\n'));
    }
    const answer: Row = failed.length > 0 ? { failed: Object.fromEntries(failed) } : {};
    const next: Row = {};
    const pages = results as Record<string, Page<Row>>;
    for (const [type, page] of Object.entries(pages)) {
      answer[type] = await compactAs(type, page.results, fields, call);
      if (page.nextOffset === null) continue;
      const how = `netbox_get_objects with filters=${JSON.stringify({ q: query })}, offset=${page.nextOffset}`;
      next[type] = `${page.count - page.nextOffset} more of ${page.count}: ${how}.`;
    }
    return {
      ...answer,
      ...(Object.keys(next).length > 0 && { next }),
      ...warningsOf(...Object.values(pages)),
    };
  },
});
