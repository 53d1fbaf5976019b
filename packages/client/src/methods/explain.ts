import { checkOptionKeys } from '../base/options.js';
import type { Backend } from '../engine/backend.js';
import { type Call, run } from '../engine/call.js';
import { explainQuery } from '../plan/explain.js';
import { CONDITION_KEYS } from './lists.js';
import type { Explanation } from './types/results.js';

export function explain(backend: Backend, type: unknown, options: Call['options'] = {}): Promise<Explanation> {
  checkOptionKeys(options, [...CONDITION_KEYS, 'fields', 'omit', 'brief', 'include', 'ordering'], 'explain');
  return run(backend, { type, options }, {}, async ({ executor, sent }) => ({
    steps: explainQuery(sent, {
      ground: (query) => executor.ground(query),
      route: (await executor.source.route?.()) ?? (() => ''),
    }),
  }));
}
