import { USAGE } from '@netbox-ts/shared/figures';
import type { Product } from 'netbox-ts/live';
import { amount, commaNames, names, object, required, text, whole } from './arguments.js';
import { moreAfter } from './paging.js';
import { readerFor } from './rows.js';
import { defineTool, type Tool } from './tool.js';

export function utilization(product: Product): Tool {
  return defineTool(product, {
    name: 'utilization',
    description: 'How full each match is: percent, used, size, free. Fullest first.',
    arguments: {
      object_type: required(text(product.hints.measuredTypes)),
      filters: object(),
      measure: text(product.hints.measures),
      min_percent: amount(),
      fields: names(product.hints.measuredFields),
      ordering: commaNames('Such as "-free"'),
      limit: whole(1, 'Default 10'),
      offset: whole(0),
    },
    whenTooLarge: 'Lower limit, or add filters.',
    async run({ object_type, fields, min_percent, limit = 10, offset = 0, ...asked }, call) {
      const { netbox, meter, signal } = call;
      const paths = fields?.filter((path) => !USAGE.includes(path));
      const more = paths?.length ? await readerFor(object_type, paths, false, call) : undefined;
      const { onWarning: _, ...shape } = more?.options ?? {};
      const options: object = { ...asked, ...shape, minPercent: min_percent, limit, offset, ...meter.watch(), signal };
      const { results, count, warnings } = await netbox.utilization(object_type, options);
      const added = (await more?.present(results)) ?? { rows: [], warnings: [] };
      return {
        count,
        next: moreAfter(offset + limit, count),
        ...call.warningsOf({ warnings }, added),
        results: results.map(({ id, display, percent, used, size, free }, at) => ({
          id,
          display,
          ...added.rows[at],
          percent: Number(percent.toFixed(2)) || Number(percent.toPrecision(2)),
          used,
          size,
          free,
        })),
      };
    },
  });
}
