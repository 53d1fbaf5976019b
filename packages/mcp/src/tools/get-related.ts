import { PRODUCT } from 'netbox-ts/live';
import { warningsOf } from '../wording.js';
import { required, text, whole } from './arguments.js';
import { defineTool } from './tool.js';

export const getRelated = defineTool({
  name: 'netbox_get_related',
  description: PRODUCT.hints.related,
  arguments: {
    object_type: required(text(PRODUCT.hints.relatedTypes)),
    object_id: required(whole(1)),
    related: required(text(PRODUCT.hints.relatedReads)),
    limit: whole(1, `For ${PRODUCT.related.limited}*; default 10`),
  },
  whenTooLarge: 'Lower limit.',
  async run({ object_type, object_id, related: written, limit = 10 }, { netbox, settings, signal }) {
    const { limited, shorten } = PRODUCT.related;
    const related = written.replace(limited.replace('-', '_'), limited);
    const most = settings.maxRestLimit * settings.maxPages || Infinity;
    // The other reads are always whole, and the client refuses a limit on them.
    const options = related.startsWith(limited) ? { limit: Math.min(limit, most), signal } : { signal };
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
      results: shorten(related, results),
    };
  },
});
