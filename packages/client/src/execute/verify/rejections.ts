import type { TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../../base/netbox-error.js';
import { isRecord } from '../../base/records.js';
import { choicesAdvice } from '../../query/filters/values/scalars.js';
import type { Query, Term } from '../../query/query.js';
import type { Executor } from '../executor.js';
import { referenceAdvice } from './reference-advice.js';

/** NetBox's 400 with the working form added. Any other error comes back as it is. */
export async function explainRejection(error: unknown, executor: Executor, { type, terms }: Query): Promise<unknown> {
  if (!(error instanceof NetBoxError) || error.status !== 400 || !isRecord(error.body)) return error;
  const { status, body } = error;
  const issues: Issue[] = [];
  for (const [key, messages] of Object.entries(body)) {
    const reason = [messages].flat().join(' ').slice(0, 300);
    const term = terms.find(({ rule }) => (rule.sendAs ?? [rule.key]).includes(key));
    issues.push({
      key: term?.rule.key ?? key,
      reason,
      fix: term ? await fixFor(executor, type, term, reason) : '',
    });
  }
  return new NetBoxError('bad_request', `NetBox rejected this read of ${type.label}.`, { issues, status, body });
}

async function fixFor(executor: Executor, type: TypeModel, { rule, values }: Term, reason: string): Promise<string> {
  // The message is in the server's language, but it quotes the value.
  const quoted = values.filter((value) => reason.includes(value)).sort((a, b) => b.length - a.length);
  const value = quoted.find((text) => !rule.choices?.includes(text)) ?? values[0] ?? '';
  if (rule.kind === 'choice') return choicesAdvice(value, rule.choices ?? []);
  return rule.target ? referenceAdvice(executor, type, rule, value) : '';
}
