import { nearest } from '../errors/nearest.js';
import { type Issue, NetBoxError, type NetBoxErrorCode } from '../errors/netbox-error.js';
import { show } from '../filters/values/outcome.js';

/** A Map, a URLSearchParams or a Promise has no keys of its own, and would read as "no conditions". */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // Going by the chain's length also accepts objects from another realm.
  return prototype === null || (Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf'));
}

/** An option that is not known would be dropped, like a filter that is not known. */
export function checkOptionKeys(
  options: unknown,
  allowed: readonly string[],
  method: string,
  code: NetBoxErrorCode = 'refused',
): void {
  if (options === undefined) return;
  const list = `The options: ${allowed.join(', ')}.`;
  if (!isPlainObject(options)) {
    throw new NetBoxError(code, `${method} was refused.`, {
      issues: [{ key: 'options', reason: `${show(options)} is not a plain object.`, fix: list }],
    });
  }
  const unknown = Object.keys(options).filter((key) => !allowed.includes(key));
  if (unknown.length === 0) return;
  const inside = allowed.includes('filters') ? ' Conditions go inside filters.' : '';
  const issues = unknown.map((key) => ({
    key,
    reason: `${method} has no such option.`,
    fix: `The nearest: ${nearest(key, allowed, 1)}. ${list}${inside}`,
  }));
  throw new NetBoxError(code, `${method} was refused.`, { issues });
}

export function integerIssues(key: string, value: unknown, least: number, hint = ''): Issue[] {
  if (value === undefined || (Number.isSafeInteger(value) && (value as number) >= least)) return [];
  return [
    { key, reason: `${show(value)} is not a whole number from ${least}.`, fix: `Give one, or leave it out.${hint}` },
  ];
}

export function typeIssues(key: string, value: unknown, type: 'boolean' | 'function'): Issue[] {
  if (value === undefined || typeof value === type) return [];
  return [{ key, reason: `${show(value)} is not a ${type}.`, fix: `Give a ${type}, or leave it out.` }];
}

export function refuse(what: string, issues: readonly Issue[], why = ''): void {
  if (issues.length > 0) throw new NetBoxError('refused', `${what} was refused. ${why}`.trimEnd(), { issues });
}
