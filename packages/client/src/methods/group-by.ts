import type { Text } from '@netbox-ts/catalog';
import { checkOptionKeys, integerIssues, typeIssues } from '../base/options.js';
import { reported, takingAdvice } from '../base/warnings.js';
import type { Backend, WholeReadOptions } from '../engine/backend.js';
import { type Call, completedPages, run } from '../engine/call.js';
import { executorOf } from '../engine/executor.js';
import { groupOrderIssues, namesToSortBy, sortedGroups } from '../engine/group-order.js';
import { type Group, Tally } from '../engine/groups.js';
import { caseWarnings } from '../engine/letter-case.js';
import type { Slice } from '../engine/source.js';
import { amountWarnings } from '../query/paths/amounts.js';
import { checkQueryWithPaths } from '../query/paths/check.js';
import { GROUP_OPTIONS, GROUP_PATHS } from '../query/paths/path.js';
import { both, type Grouping } from '../query/query.js';
import { orderingTerms } from '../query/selection.js';
import { CONDITION_KEYS } from './lists.js';
import type { Groups } from './types/groups.js';

type Options = Call['options'] & WholeReadOptions & Slice & { minCount?: number };

const KEYS = [...CONDITION_KEYS, ...GROUP_OPTIONS, 'minCount', 'ordering', 'limit', 'offset', 'onProgress', 'onStep'];

export async function groupBy(backend: Backend, type: unknown, options: Options = {}): Promise<Groups<Group>> {
  checkOptionKeys(options, KEYS, 'groupBy');
  const { by = [], minCount, limit = Infinity, offset = 0, onProgress } = options;
  const order = orderingTerms(options.ordering ?? '-count');
  const issues = [
    ...integerIssues('minCount', minCount, 1),
    ...integerIssues('limit', options.limit, 1),
    ...integerIssues('offset', offset, 0),
    ...groupOrderIssues(order, { ...options }),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', options.onStep, 'function'),
  ];
  const warnings: Text[] = [];
  const onWarning = takingAdvice((warning) => void warnings.push(warning));
  const call = { type, options: { ...options, by }, issues, check: checkQueryWithPaths };
  return run(backend, call, { onWarning }, async (begun) => {
    const { executor, sent } = begun;
    const grouping = sent.groups as Grouping;
    const meeting = grouping.counts.map(async ({ query }) => new Set(await executor.ids(both(sent, query))));
    const tally = new Tally(grouping, await Promise.all(meeting), backend.abilities.compareIds);
    let count = 0;
    for await (const rows of completedPages(begun, executor.rowsInAnyOrder(sent, { onProgress }))) {
      for (const row of rows) tally.add(row);
      count += rows.length;
    }
    const all = tally.groups();
    const large = all.filter((group) => group.count >= (minCount ?? 0));
    const names = await namesToSortBy(executor, large, order as string[], grouping);
    const { sorted, tiedWith } = sortedGroups(large, order as string[], grouping, names);
    const groups = sorted.slice(offset, offset + limit);
    warnings.push(...GROUP_PATHS.flatMap((option) => grouping[option]).flatMap((path) => tally.values.warnings(path)));
    warnings.push(...(await caseWarnings(executorOf(backend, { signal: options.signal }), grouping.by, all)));
    if (count > 1) warnings.push(...amountWarnings(grouping));
    const tied = groups.length > 0 ? tiedWith(offset + groups.length - 1) : 0;
    return { groups, groupCount: sorted.length, count, tied, ...reported(warnings) };
  });
}
