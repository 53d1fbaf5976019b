import { nearest } from '../../base/nearest.js';
import { type Issue, NetBoxError, type NetBoxErrorCode } from '../../base/netbox-error.js';
import type { GraphqlLimits } from './types.js';

export const DEFAULT_LIMITS = {
  maxAliases: 10,
  maxDepth: 20,
  maxFields: 2000,
  maxDocumentBytes: 100_000,
  maxRows: Number.POSITIVE_INFINITY,
  clampRows: false,
  maxResponseBytes: undefined as number | undefined,
  timeout: undefined as number | undefined,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** `base` with the limits that `given` sets; bad ones fail with `code`. */
export function withLimits(base: Limits, given: GraphqlLimits | undefined, code: NetBoxErrorCode): Limits {
  if (given === undefined) return base;
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new NetBoxError(code, 'The GraphQL limits must be an object, such as { maxDepth: 5 }.');
  }
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const issues = entries.flatMap(([key, value]) => limitIssue(key, value) ?? []);
  if (issues.length > 0) throw new NetBoxError(code, 'The GraphQL limits are not valid.', { issues });
  return { ...base, ...Object.fromEntries(entries) };
}

function limitIssue(key: string, value: unknown): Issue | undefined {
  if (!Object.hasOwn(DEFAULT_LIMITS, key)) {
    return { key, reason: 'No such limit.', fix: `Did you mean ${nearest(key, Object.keys(DEFAULT_LIMITS), 1)}?` };
  }
  if (key === 'clampRows') {
    return typeof value === 'boolean' ? undefined : { key, reason: 'Not a boolean.', fix: 'Give true or false.' };
  }
  const least = key === 'maxAliases' ? 0 : 1;
  if (value === Number.POSITIVE_INFINITY || (Number.isInteger(value) && (value as number) >= least)) return undefined;
  return { key, reason: 'Not a valid limit.', fix: `Give a whole number from ${least}, or Infinity for no limit.` };
}
