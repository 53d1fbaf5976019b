import { type Issue, NetBoxError, type NetBoxErrorCode } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../../../base/options.js';
import type { GraphqlLimits } from '../../../methods/types/graphql.js';

export const DEFAULT_LIMITS = {
  maxAliases: 10,
  maxDepth: 20,
  maxFields: 2000,
  maxDocumentBytes: 100_000,
  maxConditions: 2000,
  maxValues: 200_000,
  maxRows: Number.POSITIVE_INFINITY,
  clampRows: false,
  maxResponseBytes: undefined as number | undefined,
  timeout: undefined as number | undefined,
};

/** Brackets in a document, and levels in a variable. Python's own limit on recursion stops the server near here. */
export const MOST_NESTING = 256;
/** Advice is worked out only for the problems that are reported. */
export const MOST_ADVISED = 20;

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** `base` with the limits that `given` sets; bad ones fail with `code`. */
export function withLimits(base: Limits, given: GraphqlLimits | undefined, code: NetBoxErrorCode): Limits {
  checkOptionKeys(given, Object.keys(DEFAULT_LIMITS), 'The option for GraphQL limits', code);
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  const issues = entries.flatMap(([key, value]) => limitIssues(key, value));
  if (issues.length > 0) throw new NetBoxError(code, 'The GraphQL limits are not valid.', { issues });
  return { ...base, ...Object.fromEntries(entries) };
}

function limitIssues(key: string, value: unknown): Issue[] {
  if (key === 'clampRows') return typeIssues(key, value, 'boolean');
  if (value === Number.POSITIVE_INFINITY) return [];
  return integerIssues(key, value, key === 'maxAliases' ? 0 : 1, ' Infinity lifts the limit.');
}
