import { isPattern, type Text, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { Row } from '../../../base/records.js';
import { choicesAdvice } from '../../../query/filters/values/scalars.js';
import { everyQuery, type Query, queryOf, type Term } from '../../../query/query.js';
import { rejectionExplainer } from '../../common/rejections.js';
import type { Executor } from '../session.js';
import { referenceAdvice } from './references.js';

export const explainRejection = rejectionExplainer({ explainCrash, fixFor });

/** Only the database can judge a pattern, and one that does not parse crashes Nautobot. */
function explainCrash(error: NetBoxError, type: TypeModel, terms: readonly Term[]): NetBoxError {
  const said = String((error.body as Row).error);
  const issues = terms
    .filter(({ rule }) => isPattern(rule.lookup) && /regular expression/i.test(said))
    .map(({ rule: { key, base } }) => ({
      key,
      reason: `Nautobot failed on it: ${said.trim().slice(0, 200)}.`,
      fix: `Give a pattern in the database's syntax, or use ${base}__ic for plain text.`,
    }));
  return issues.length > 0 ? new NetBoxError('refused', `This read of ${type.label} was refused.`, { issues }) : error;
}

async function fixFor(executor: Executor, type: TypeModel, { rule, values }: Term, reason: string): Promise<Text> {
  // The message is in the server's language, but it quotes the value.
  const quoted = values.filter((value) => reason.includes(value)).sort((a, b) => b.length - a.length);
  const value = quoted.find((text) => !rule.choices?.includes(text)) ?? values[0] ?? '';
  if (rule.kind === 'choice') return choicesAdvice(value, rule.choices ?? []);
  if (rule.kind === 'contentType') return 'Give a type that such rows can be for.';
  return rule.target ? referenceAdvice(executor, type, rule, value) : '';
}

/**
 * Nautobot checks a choice under the bare key but not under `__n`, as which a `NOT` may be sent too. So one that the
 * types do not know is tried under the bare key, which fails unless the server is newer and has it.
 */
export async function tryUnknownChoices(executor: Executor, whole: Query): Promise<void> {
  const isPlain = whole.joins.length === 0;
  const tried = [...everyQuery(whole)].flatMap(({ type, terms }) =>
    terms.flatMap(({ rule: { kind, base, lookup, choices }, values }) => {
      const rule = type.filters.get(base);
      if (kind !== 'choice' || !rule || (isPlain && lookup === '')) return [];
      const unknown = values.filter((value) => !choices?.some((choice) => String(choice) === value));
      return unknown.length > 0 ? executor.count(queryOf(type, { terms: [{ rule, values: unknown }] })) : [];
    }),
  );
  await Promise.all(tried);
}
