import { advice, orRaise, type Text } from '@netbox-ts/catalog';
import type { ASTNode, GraphQLError } from 'graphql';
import { nearest } from '../../../base/nearest.js';
import { type Issue, NetBoxError } from '../../../base/netbox-error.js';
import type { Limits } from './limits.js';

const MOST_ISSUES = 50;
const LONGEST_REASON = 600;

export function refusal(issues: readonly Issue[], summary: Text = 'The GraphQL query was refused.'): NetBoxError {
  // A fragment that is spread twice has its faults twice.
  const distinct = [...new Map(issues.map((issue) => [JSON.stringify(issue), issue])).values()];
  const more = distinct.length > MOST_ISSUES ? ` These are the first ${MOST_ISSUES} problems.` : '';
  return new NetBoxError('refused', advice`${summary}${more}`, { issues: distinct.slice(0, MOST_ISSUES) });
}

export function refuseAny(issues: readonly Issue[]): void {
  if (issues.length > 0) throw refusal(issues);
}

export function placeOf(node: ASTNode | undefined): Pick<Issue, 'locations'> {
  const start = node?.loc?.startToken;
  return start ? { locations: [{ line: start.line, column: start.column }] } : {};
}

export function issueOf({ message, locations, nodes }: GraphQLError): Issue {
  const node = nodes?.[0];
  const key = node && 'name' in node && node.name ? node.name.value : 'document';
  return { key: shortened(key), reason: shortened(message), fix: '', ...(locations && { locations }) };
}

/** graphql-js quotes the whole of a bad value, and ends with what is wrong with it. */
export function shortened(text: string): string {
  const half = LONGEST_REASON / 2;
  return text.length > LONGEST_REASON ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

/** The issue for a limit that is passed, where counting stopped at the limit. */
export function pastLimit(key: 'maxConditions' | 'maxValues', limits: Limits): Issue {
  const what = key === 'maxValues' ? 'values in its variables and filters' : 'keys in its filters';
  const reason = `The query has more than ${limits[key]} ${what}.`;
  return { key, reason, fix: advice`Read in parts${orRaise(key, 'the limit')}.` };
}

export function didYouMean(word: string, candidates: Iterable<string>, count?: number): string {
  const names = nearest(word, candidates, count).map((name) => JSON.stringify(name));
  return names.length > 0 ? `Did you mean ${names.join(' or ')}?` : '';
}
