import { advice, distinct, filled, inRange, type Text } from '@netbox-ts/catalog';
import { type ConditionMatch, GRAPHQL_QUIRKS, type GraphqlQuirk, type Rule } from '@netbox-ts/catalog/graphql-quirks';
import type { ASTNode } from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import { placeOf } from '../../common/graphql/refusal.js';

/** The caller's own words for the blanks in a quirk's texts. */
export type Words = Readonly<Record<string, string>>;

export interface Finding {
  readonly quirk: GraphqlQuirk;
  readonly issue: Issue;
}

/** The quirks of one release. */
export interface Quirks {
  readonly conditions: readonly (GraphqlQuirk & { readonly match: ConditionMatch })[];
  rule(name: Rule, list?: string): GraphqlQuirk | undefined;
  explaining(message: string): GraphqlQuirk | undefined;
}

const byVersion = new Map<string, Quirks>();

export function quirksOf(version: string): Quirks {
  const quirks =
    byVersion.get(version) ?? indexed(GRAPHQL_QUIRKS.filter(({ versions }) => inRange(version, versions ?? {})));
  byVersion.set(version, quirks);
  return quirks;
}

export function indexed(quirks: readonly GraphqlQuirk[]): Quirks {
  return {
    conditions: quirks.filter(({ match }) => !('rule' in match || 'error' in match)) as Quirks['conditions'],
    rule: (name, list = '') =>
      quirks.find(({ match }) => 'rule' in match && match.rule === name && (match.on?.test(list) ?? true)),
    explaining: (message) => quirks.find(({ match }) => 'error' in match && match.error.test(message)),
  };
}

export function finding(quirk: GraphqlQuirk, key: string, node?: ASTNode, words: Words = {}): Finding {
  const fill = (text: string): string => text.replace(/<(\w+)>/g, (blank, name) => words[name] ?? blank);
  const { reason, fix } = quirk;
  return {
    quirk,
    issue: {
      key,
      reason: fill(reason).trimEnd(),
      fix: typeof fix === 'string' ? fill(fix).trimEnd() : filled(fix, fill),
      ...placeOf(node),
    },
  };
}

export function refusalsIn(findings: readonly Finding[]): Issue[] {
  return findings.filter(({ quirk }) => quirk.effect === 'refuse').map(({ issue }) => issue);
}

export function notesIn(findings: readonly Finding[]): Text[] {
  const notes = findings.filter(({ quirk }) => quirk.effect === 'note');
  return distinct(notes.map(({ issue }) => advice`${issue.key}: ${issue.reason} ${issue.fix}`));
}
