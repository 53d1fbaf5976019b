import { checkSignal } from '../../../base/abort.js';
import { checkOptionKeys, integerIssues, refuse, typeIssues } from '../../../base/options.js';
import type { IterateGraphqlOptions } from '../../../methods/types/graphql.js';
import { type Limits, withLimits } from './limits.js';

const KEYS = {
  graphql: ['signal', 'operationName', 'limits'],
  iterateGraphql: ['signal', 'operationName', 'limits', 'pageSize', 'onWarning'],
};

/** A call's options, checked, with the client's limits filled in. */
export function optionsOf(
  method: keyof typeof KEYS,
  given: unknown,
  base: Limits,
): Omit<IterateGraphqlOptions, 'limits'> & { limits: Limits } {
  checkOptionKeys(given, KEYS[method], method);
  const options = (given ?? {}) as IterateGraphqlOptions;
  const { operationName = '', pageSize, onWarning } = options;
  refuse(method, [
    ...(typeof operationName === 'string'
      ? []
      : [{ key: 'operationName', reason: 'It is not text.', fix: 'Give a name, or leave it out.' }]),
    ...integerIssues('pageSize', pageSize, 1),
    ...typeIssues('onWarning', onWarning, 'function'),
  ]);
  return { ...options, signal: checkSignal(options.signal), limits: withLimits(base, options.limits, 'refused') };
}
