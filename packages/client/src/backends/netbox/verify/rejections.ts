import type { Text, TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { choicesAdvice } from '../../../query/filters/values/scalars.js';
import type { Term } from '../../../query/query.js';
import { rejectionExplainer } from '../../common/rejections.js';
import type { Executor } from '../session.js';
import { referenceAdvice } from './reference-advice.js';

const ZONE_ADVICE = "Give an IANA name as it is spelt, such as 'Europe/Paris'.";

export const explainRejection = rejectionExplainer({ explainCrash, fixFor });

/** Some values that only the server can judge crash it: a pattern that does not parse, a zone that it does not know. */
function explainCrash(error: NetBoxError, type: TypeModel, terms: readonly Term[]): NetBoxError {
  const said = String((error.body as Row).error);
  const issues = terms.flatMap(({ rule }): Issue | [] => {
    const reason = `NetBox failed on it: ${said.slice(0, 200)}`;
    if (rule.lookup.endsWith('regex') && /regular expression/i.test(said)) {
      return {
        key: rule.key,
        reason,
        fix: `Give a pattern in PostgreSQL's syntax, or use ${rule.base}__ic for plain text.`,
      };
    }
    const isZone = rule.kind === 'timeZone' && /time ?zone/i.test(said);
    return isZone ? { key: rule.key, reason, fix: ZONE_ADVICE } : [];
  });
  return issues.length > 0 ? new NetBoxError('refused', `This read of ${type.label} was refused.`, { issues }) : error;
}

async function fixFor(executor: Executor, type: TypeModel, { rule, values }: Term, reason: string): Promise<Text> {
  // The message is in the server's language, but it quotes the value.
  const quoted = values.filter((value) => reason.includes(value)).sort((a, b) => b.length - a.length);
  const value = quoted.find((text) => !rule.choices?.includes(text)) ?? values[0] ?? '';
  if (rule.kind === 'timeZone') return ZONE_ADVICE;
  if (rule.kind === 'choice') return choicesAdvice(value, rule.choices ?? []);
  return rule.target ? referenceAdvice(executor, type, rule, value) : '';
}
