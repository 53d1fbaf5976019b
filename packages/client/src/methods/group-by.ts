import { checkOptionKeys, integerIssues, typeIssues } from '../base/options.js';
import type { Backend, WholeReadOptions } from '../engine/backend.js';
import { type Call, readRows } from '../engine/call.js';
import { executorOf } from '../engine/executor.js';
import { type Group, type GroupPaths, Tally } from '../engine/groups.js';
import { caseWarnings } from '../engine/letter-case.js';
import { amountWarnings, checkPaths, type Path, shapeOf, type Use } from '../query/paths.js';
import { CONDITION_KEYS } from './lists.js';
import type { WarningOption } from './types/options.js';

type Options = Call['options'] &
  WarningOption &
  WholeReadOptions &
  Partial<Record<Use, unknown>> & { minCount?: number; limit?: number };

const USES = ['by', 'sum', 'min', 'max'] as const;

export async function groupBy(
  backend: Backend,
  type: unknown,
  options: Options = {},
): Promise<{ groups: Group[]; groupCount: number; count: number; warnings: string[] }> {
  checkOptionKeys(options, [...CONDITION_KEYS, ...USES, 'minCount', 'limit', 'onProgress', 'onStep'], 'groupBy');
  const { minCount, limit, onProgress } = options;
  const given = USES.map((use) => options[use]).map((list) => (Array.isArray(list) ? [...list] : list));
  const issues = [
    ...integerIssues('minCount', minCount, 1),
    ...integerIssues('limit', limit, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', options.onStep, 'function'),
  ];
  let paths = {} as GroupPaths;
  const shape: Call['shape'] = (served, scope) => {
    paths = Object.fromEntries(USES.map((use, at) => [use, checkPaths(served, given[at], use, scope)])) as Record<
      Use,
      Path[]
    >;
    return shapeOf(USES.flatMap((use) => paths[use]));
  };

  const warnings: string[] = [];
  let tally: Tally | undefined;
  let count = 0;
  const how = { onProgress, anyOrder: true, onWarning: (warning: string) => void warnings.push(warning) };
  for await (const rows of readRows(backend, { type, options, issues, shape }, how)) {
    tally ??= new Tally(paths);
    for (const row of rows) tally.add(row);
    count += rows.length;
  }
  const all = (tally ?? new Tally(paths)).groups();
  const groups = all.filter((group) => group.count >= (minCount ?? 0));
  warnings.push(...(await caseWarnings(executorOf(backend, { signal: options.signal }), paths.by, all)));
  if (count > 1) warnings.push(...amountWarnings(paths, Object.keys(options.filters ?? {})));
  return { groups: groups.slice(0, limit), groupCount: groups.length, count, warnings };
}
