import type { RackUnit } from 'netbox-ts/live';
import { compactValue } from '../shape/compact.js';
import { spansOf } from '../shape/elevation.js';
import { warningsOf } from '../wording.js';
import { required, text, whole } from './arguments.js';
import { mostRows } from './paging.js';
import { defineTool } from './tool.js';

export const getRelated = defineTool({
  name: 'netbox_get_related',
  description:
    "For one object: a port's cable trace, a rack's elevation (spans of half units), or what is free in a prefix, range or VLAN group.",
  arguments: {
    object_type: required(text('Such as dcim.interface, dcim.rack, ipam.prefix')),
    object_id: required(whole(1)),
    related: required(
      text(
        'trace, paths (front and rear ports), elevation, available-ips, available-prefixes, available-vlans or available-asns',
      ),
    ),
    limit: whole(1, 'For available-*; default 10'),
  },
  whenTooLarge: 'Lower limit.',
  async run({ object_type, object_id, related: written, limit = 10 }, { netbox, settings, signal }) {
    const related = written.replace(/^available_/, 'available-');
    const most = mostRows(settings);
    // The other reads are always whole, and the client refuses a limit on them.
    const options = related.startsWith('available-') ? { limit: Math.min(limit, most), signal } : { signal };
    const { results, truncated, warnings, ...rest } = await netbox.getRelated(object_type, object_id, related, options);
    const isEarly = truncated && results.length < limit;
    const next =
      isEarly || results.length >= most
        ? 'There may be more than one call can give. Ask about a smaller prefix or range.'
        : 'There are more: repeat with a higher limit.';
    return {
      ...rest,
      ...(isEarly && { incomplete: true }),
      next: truncated ? next : null,
      ...warningsOf({ warnings }),
      results: related === 'elevation' ? spansOf(results as RackUnit[]) : compactValue(results),
    };
  },
});
