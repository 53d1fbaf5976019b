import { withKeyNames } from '@netbox-ts/shared/names';
import { NetBoxError, type Product } from 'netbox-ts/live';
import { rankingBy } from '../shape/ranking.js';
import { commaNames, names, required, text, whole } from './arguments.js';
import { sameFilters } from './rows.js';
import { defineTool, type Tool, type ToolCall } from './tool.js';

const FIGURES = ['sum', 'min', 'max'] as const;

export function groupBy(product: Product): Tool {
  return defineTool(product, {
    name: 'group_by',
    description: 'Exact counts and totals over all matches: how many per X, top N, duplicates. Largest group first.',
    arguments: {
      object_type: required(text('The type that is counted')),
      by: names(product.hints.groupKeys),
      filters: sameFilters(product),
      sum: names(product.hints.groupSums),
      min: names('Numbers or times'),
      max: names('Numbers or times'),
      min_count: whole(1, '2 finds duplicates'),
      ordering: commaNames(product.hints.groupOrdering),
      limit: whole(1, 'Default 25'),
    },
    whenTooLarge: 'Lower limit, or add filters.',
    async run({ object_type, by = [], filters, min_count, ordering = [], limit = 25, ...asked }, call) {
      const figures = FIGURES.flatMap((figure) => asked[figure]?.map((path) => ({ figure, path })) ?? []);
      const ranking = rankingBy(ordering, [...by, 'count', ...figures.map(({ figure, path }) => `${figure}.${path}`)]);
      const named = call.names ? by : await withNames(object_type, by, call);
      const options = { filters, ...asked, minCount: min_count, signal: call.signal };
      const { groups, groupCount, count, warnings } = await call.netbox
        .groupBy(object_type, { ...options, by: named, ...call.meter.watch() })
        .catch((error: unknown) => {
          // The names were not asked for, so a token that may not view their type gets the ids alone.
          if (!(error instanceof NetBoxError && error.code === 'forbidden') || named.length === by.length) throw error;
          return call.netbox.groupBy(object_type, { ...options, by, ...call.meter.watch() });
        });
      const rows = groups.map((group) => ({
        ...group.key,
        count: group.count,
        ...Object.fromEntries(figures.map(({ figure, path }) => [`${figure}.${path}`, group[figure][path]])),
      }));
      const shown = rows.sort(ranking).slice(0, limit);
      const asking = { type: object_type, by, signal: call.signal };
      return {
        count,
        group_count: groupCount,
        next: groupCount > limit ? `${groupCount - limit} more groups: repeat with a higher limit.` : null,
        ...call.warningsOf({ warnings }),
        groups: call.names ? (await withKeyNames(call.names, call.netbox, asking, shown)).rows : shown,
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
    found?.columns.some((each) => each.name === path && each.isRelation) ?? false;
  return paths.flatMap((path) => (isRelation(path) ? [path, `${path}.${product.nameField}`] : path));
}
