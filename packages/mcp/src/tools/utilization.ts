import type { Product } from 'netbox-ts/live';
import { rankingBy } from '../shape/ranking.js';
import { commaNames, names, required, text, whole } from './arguments.js';
import { readerFor, sameFilters } from './rows.js';
import { defineTool, type Tool } from './tool.js';

export function utilization(product: Product): Tool {
  return defineTool(product, {
    name: 'utilization',
    description: `How full each match is, as ${product.name} shows it: percent, used, size, free. Fullest first.`,
    arguments: {
      object_type: required(text(product.hints.measuredTypes)),
      filters: sameFilters(product),
      measure: text(product.hints.measures),
      fields: names(product.hints.measuredFields),
      ordering: commaNames('Such as "percent" or "-free"'),
      limit: whole(1, 'Default 10'),
    },
    whenTooLarge: 'Lower limit, or add filters.',
    async run({ object_type, filters, measure, fields, ordering = [], limit = 10 }, call) {
      const { netbox, meter, signal } = call;
      const ranking = rankingBy(ordering, ['percent', 'used', 'size', 'free']);
      const more = fields?.length ? await readerFor(object_type, ['id', ...fields], false, call) : undefined;
      const options = { filters, measure: measure as 'space' | undefined, ...meter.watch(), signal };
      const { results, count, warnings } = await netbox.utilization(object_type, options);
      const shown = results.toSorted(ranking).slice(0, limit);

      const id = shown.map((figure) => figure.id);
      const read =
        more && id.length > 0 && (await netbox.getAll(object_type, { filters: { id }, ...more.options, signal }));
      const added = read ? await more.present(read) : { rows: [], warnings: [] };
      const addedById = new Map(added.rows.map((row) => [row.id, row]));
      return {
        count,
        next: count > limit ? `${count - limit} more: repeat with a higher limit.` : null,
        ...call.warningsOf({ warnings }, added),
        // A type may have a field `size` of its own; the figures win.
        results: shown.map(({ id, display, percent, ...amounts }) => ({
          id,
          display,
          ...addedById.get(id),
          percent: Number(percent.toFixed(2)) || Number(percent.toPrecision(2)),
          ...amounts,
        })),
      };
    },
  });
}
