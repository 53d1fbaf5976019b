import { flatGroup, givesIds, groupOrdering } from '@netbox-ts/shared/figures';
import { withKeyNames } from '@netbox-ts/shared/names';
import { NetBoxError, type Product } from 'netbox-ts/live';
import { commaNames, names, object, required, text, whole } from './arguments.js';
import { moreAfter } from './paging.js';
import { defineTool, type Tool, type ToolCall } from './tool.js';

export function groupBy(product: Product): Tool {
  return defineTool(product, {
    name: 'group_by',
    description: 'Exact figures over all matches: how many per X, top N, duplicates. Largest group first.',
    arguments: {
      object_type: required(text('The type that is counted')),
      by: names(product.hints.groupKeys),
      filters: object(),
      sum: names(product.hints.groupSums),
      avg: names(),
      min: names(),
      max: names(),
      count_distinct: names(),
      list: names("Each member's value"),
      counts: object('Named filters, each counted per group'),
      min_count: whole(1, '2 finds duplicates'),
      ordering: commaNames(product.hints.groupOrdering),
      limit: whole(1, 'Default 25'),
      offset: whole(0),
    },
    whenTooLarge: 'Lower limit, or add filters.',
    async run({ object_type, by = [], min_count, count_distinct, ordering, limit = 25, offset = 0, ...asked }, call) {
      const { netbox, meter, signal } = call;
      const named = call.names ? by : await withNames(object_type, by, call);
      const page = { minCount: min_count, ordering: groupOrdering(ordering, by), limit, offset };
      const options: object = { ...asked, countDistinct: count_distinct, ...page, signal };
      const { groups, groupCount, count, tied, warnings } = await netbox
        .groupBy(object_type, { ...options, by: named, ...meter.watch() })
        .catch((error: unknown) => {
          // The names were not asked for, so a token that may not view their type gets the ids alone.
          if (!(error instanceof NetBoxError && error.code === 'forbidden') || named.length === by.length) throw error;
          return netbox.groupBy(object_type, { ...options, by, ...meter.watch() });
        });
      const rows = groups.map(flatGroup);
      const asking = { type: object_type, by, signal };
      return {
        count,
        group_count: groupCount,
        next: moreAfter(offset + limit, groupCount, 'more groups'),
        ...(tied > 0 && { tied: `${tied} of those equal the last one shown.` }),
        ...call.warningsOf({ warnings }),
        groups: call.names ? (await withKeyNames(call.names, netbox, asking, rows)).rows : rows,
      };
    },
  });
}

/** A path that ends at a relation groups by its id. The name goes beside it, which saves a call to look it up. */
async function withNames(
  objectType: string,
  paths: readonly string[],
  { netbox, product, signal }: ToolCall,
): Promise<string[]> {
  // A path that is no column is no group either, and `groupBy` says best why.
  const found = await netbox.columns(objectType, paths, { signal }).catch((error: unknown) => {
    if (!(error instanceof NetBoxError && error.code === 'refused')) throw error;
  });
  const isRelation = (path: string): boolean =>
    found?.columns.some((each) => each.name === path && givesIds(each)) ?? false;
  return paths.flatMap((path) => (isRelation(path) ? [path, `${path}.${product.nameField}`] : path));
}
