import type { Row } from '@netbox-ts/client/base/records';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Product } from 'netbox-ts/live';
import { id, object, required, text, whole } from './arguments.js';
import { defineTool, type Tool, type ToolCall } from './tool.js';

export function getRelated(product: Product): Tool {
  return defineTool(product, {
    name: 'get_related',
    description: product.hints.related,
    arguments: {
      object_type: required(text(product.hints.relatedTypes)),
      object_id: id(product),
      filters: object('In place of object_id'),
      related: required(text(product.hints.relatedReads)),
      prefix_length: whole(0),
      limit: whole(1, `For ${product.related.limited}*; default 10`),
    },
    whenTooLarge: 'Lower limit.',
    async run({ object_type, object_id, filters, related: written, prefix_length, limit = 10 }, call) {
      const { netbox, settings, signal } = call;
      const { limited, shorten } = product.related;
      const related = written.replace(limited.replace('-', '_'), limited);
      const most = settings.maxRestLimit * settings.maxPages || Infinity;
      // The other reads are always whole, and the client refuses a limit on them.
      const options = related.startsWith(limited) ? { limit: Math.min(limit, most), signal } : { signal };
      const { results, truncated, warnings, ...rest } = await netbox.getRelated(
        object_type,
        await idOf(object_type, object_id, filters, call),
        related,
        { ...options, prefixLength: prefix_length },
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

/** The id of the one object that the call names. */
async function idOf(
  type: string,
  id: number | string | undefined,
  filters: Row = {},
  { netbox, signal, note }: ToolCall,
): Promise<number | string> {
  if (Object.keys(filters).length === 0)
    return id ?? refuse('object_id', 'It is missing.', 'Give it, or filters that match one object.');
  const conditions = id === undefined ? filters : { AND: [{ id }, filters] };
  const row = await netbox.getOne(type, { filters: conditions, fields: ['id'], signal, onWarning: note });
  return row.id as number | string;
}
