import type { Product } from 'netbox-ts/live';
import { id, required, text, whole } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

export function getRelated(product: Product): Tool {
  return defineTool(product, {
    name: 'get_related',
    description: product.hints.related,
    arguments: {
      object_type: required(text(product.hints.relatedTypes)),
      object_id: required(id(product)),
      related: required(text(product.hints.relatedReads)),
      limit: whole(1, `For ${product.related.limited}*; default 10`),
    },
    whenTooLarge: 'Lower limit.',
    async run({ object_type, object_id, related: written, limit = 10 }, call) {
      const { netbox, settings, signal } = call;
      const { limited, shorten } = product.related;
      const related = written.replace(limited.replace('-', '_'), limited);
      const most = settings.maxRestLimit * settings.maxPages || Infinity;
      // The other reads are always whole, and the client refuses a limit on them.
      const options = related.startsWith(limited) ? { limit: Math.min(limit, most), signal } : { signal };
      const { results, truncated, warnings, ...rest } = await netbox.getRelated(
        object_type,
        object_id,
        related,
        options,
      );
      await call.names?.addTo(results);
      const isEarly = truncated && results.length < limit;
      const next =
        isEarly || results.length >= most
          ? 'There may be more than one call can give. Ask about a smaller prefix or range.'
          : 'There are more: repeat with a higher limit.';
      return {
        ...rest,
        ...(isEarly && { incomplete: true }),
        next: truncated ? next : null,
        ...call.warningsOf({ warnings }),
        results: shorten(related, results),
      };
    },
  });
}
