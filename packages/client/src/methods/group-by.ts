import type { Text } from '@netbox-ts/catalog';
import { checkOptionKeys, integerIssues, typeIssues } from '../base/options.js';
import { reported, takingAdvice } from '../base/warnings.js';
import type { Backend, WholeReadOptions } from '../engine/backend.js';
import { type Call, completedPages, run } from '../engine/call.js';
import { executorOf } from '../engine/executor.js';
import { type Group, Tally } from '../engine/groups.js';
import { caseWarnings } from '../engine/letter-case.js';
import { amountWarnings } from '../query/paths/amounts.js';
import { checkQueryWithPaths } from '../query/paths/check.js';
import { GROUP_OPTIONS, type Grouping } from '../query/paths/path.js';
import { CONDITION_KEYS } from './lists.js';
import type { Groups } from './types/groups.js';

type Options = Call['options'] & WholeReadOptions & { minCount?: number; limit?: number };

const KEYS = [...CONDITION_KEYS, ...GROUP_OPTIONS, 'minCount', 'limit', 'onProgress', 'onStep'];

export async function groupBy(backend: Backend, type: unknown, options: Options = {}): Promise<Groups<Group>> {
  checkOptionKeys(options, KEYS, 'groupBy');
  const { by = [], minCount, limit, onProgress } = options;
  const issues = [
    ...integerIssues('minCount', minCount, 1),
    ...integerIssues('limit', limit, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', options.onStep, 'function'),
  ];
  const warnings: Text[] = [];
  const onWarning = takingAdvice((warning) => void warnings.push(warning));
  const call = { type, options: { ...options, by }, issues, check: checkQueryWithPaths };
  return run(backend, call, { onWarning }, async (begun) => {
    const { executor, sent, query } = begun;
    const paths = query.groups as Grouping;
    const tally = new Tally(paths);
    let count = 0;
    for await (const rows of completedPages(begun, executor.rowsInAnyOrder(sent, { onProgress }))) {
      for (const row of rows) tally.add(row);
      count += rows.length;
    }
    const all = tally.groups();
    const groups = all.filter((group) => group.count >= (minCount ?? 0));
    warnings.push(...(await caseWarnings(executorOf(backend, { signal: options.signal }), paths.by, all)));
    if (count > 1) warnings.push(...amountWarnings(paths, Object.keys(options.filters ?? {})));
    return { groups: groups.slice(0, limit), groupCount: groups.length, count, ...reported(warnings) };
  });
}
