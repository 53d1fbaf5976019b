import { advice, idiom } from '@netbox-ts/catalog';
import { nearestAdvice } from './nearest.js';
import { type Issue, NetBoxError, type NetBoxErrorCode } from './netbox-error.js';
import { isPlainObject } from './records.js';
import { show } from './show.js';

/** Advice is costly to work out, so a check stops once it has found this many problems. */
export const MOST_ISSUES = 20;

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
    throw new NetBoxError(code, advice`${idiom(method)} was refused.`, {
      issues: [{ key: 'options', reason: `${show(options)} is not a plain object.`, fix: list }],
    });
  }
  const unknown = Object.keys(options).filter((key) => !allowed.includes(key));
  if (unknown.length === 0) return;
  const inside = allowed.includes('filters') ? ' Conditions go inside filters.' : '';
  const issues = unknown.slice(0, MOST_ISSUES).map((key) => ({
    key,
    reason: `${method} has no such option.`,
    fix: `${nearestAdvice(key, allowed, '', '')} ${list}${inside}`.trim(),
  }));
  throw new NetBoxError(code, advice`${idiom(method)} was refused.`, { issues });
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
  if (issues.length > 0)
    throw new NetBoxError('refused', advice`${idiom(what)} was refused.${why && ' '}${why}`, { issues });
}
