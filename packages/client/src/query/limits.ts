import { advice, orRaise } from '@netbox-ts/catalog';
import { type Issue, NetBoxError, type NetBoxErrorCode } from '../base/netbox-error.js';
import { checkOptionKeys, integerIssues } from '../base/options.js';

/** What one call may cost. `Infinity` lifts a limit. A refusal's `issue.key` is the limit's name. */
export interface ReadLimits {
  /** Levels of nesting in `filters` and `include`; `{ site: { name } }` has 2. Default: 12. */
  maxDepth?: number | undefined;
  /** Nested conditions and includes in all: each branch of an `OR`, each relation, each `NOT`. Default: 500. */
  maxBranches?: number | undefined;
  /** Rows that one step of a join may read, whose ids it holds in memory. Default: 500,000. */
  maxJoinRows?: number | undefined;
  /** Rows that the call may read in all, its steps included. Default: no limit. */
  maxRows?: number | undefined;
  /** REST requests that the call may make for rows and counts. Default: no limit. */
  maxRequests?: number | undefined;
}

export type Limits = { readonly [Name in keyof ReadLimits]-?: number };

export const DEFAULT_LIMITS: Limits = {
  maxDepth: 12,
  maxBranches: 500,
  maxJoinRows: 500_000,
  maxRows: Infinity,
  maxRequests: Infinity,
};

export function withLimits(base: Limits, given: unknown, code: NetBoxErrorCode = 'refused'): Limits {
  if (given === undefined) return base;
  checkOptionKeys(given, Object.keys(DEFAULT_LIMITS), 'limits', code);
  const entries = Object.entries(given as ReadLimits).filter(([, value]) => value !== undefined);
  const issues = entries.flatMap(([name, value]) => (value === Infinity ? [] : integerIssues(name, value, 1)));
  if (issues.length > 0) throw new NetBoxError(code, 'The limits are not valid.', { issues });
  return { ...base, ...Object.fromEntries(entries) };
}

export function limitIssue(name: keyof Limits, what: string, limits: Limits, instead: string): Issue {
  return {
    key: name,
    reason: `${what}, and the limit is ${limits[name]}.`,
    fix: advice`${instead}${orRaise(name, `limits.${name}`)}.`,
  };
}
