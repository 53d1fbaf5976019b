import { checkOptionKeys } from '../base/options.js';
import type { Backend } from '../engine/backend.js';
import { type Call, run } from '../engine/call.js';
import { explainQuery } from '../plan/explain.js';
import { checkQueryWithPaths } from '../query/paths/check.js';
import { GROUP_OPTIONS } from '../query/paths/path.js';
import { CONDITION_KEYS } from './lists.js';
import type { Explanation } from './types/results.js';

export function explain(backend: Backend, type: unknown, options: Call['options'] = {}): Promise<Explanation> {
  // Each of the three ways to shape an answer leaves no room for the others.
  const shape = GROUP_OPTIONS.some((option) => options?.[option] !== undefined)
    ? GROUP_OPTIONS
    : ['ordering', ...(options?.columns === undefined ? ['fields', 'omit', 'brief', 'include'] : ['columns'])];
  checkOptionKeys(options, [...CONDITION_KEYS, ...shape], 'explain');
  return run(backend, { type, options, check: checkQueryWithPaths }, {}, async ({ executor, sent }) => ({
    steps: explainQuery(sent, {
      ground: (query) => executor.ground(query),
      route: (await executor.source.route?.()) ?? (() => ''),
    }),
  }));
}
