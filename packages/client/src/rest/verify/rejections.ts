import type { TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../../errors/netbox-error.js';
import type { Term } from '../../filters/condition.js';
import { choicesAdvice } from '../../filters/values/scalars.js';
import type { Transport } from '../../http/types.js';
import { isRow } from '../raw-page.js';
import { referenceAdvice } from './reference-advice.js';

/** NetBox's 400 with the working form added. Any other error comes back as it is. */
export async function explainRejection(
  error: unknown,
  transport: Transport,
  type: TypeModel,
  terms: readonly Term[],
  signal: AbortSignal | undefined,
): Promise<unknown> {
  if (!(error instanceof NetBoxError) || error.status !== 400 || !isRow(error.body)) return error;
  const { status, body } = error;
  const issues: Issue[] = [];
  for (const [key, messages] of Object.entries(body)) {
    const reason = [messages].flat().join(' ').slice(0, 300);
    const term = terms.find(({ rule }) => (rule.sendAs ?? [rule.key]).includes(key));
    issues.push({
      key: term?.rule.key ?? key,
      reason,
      fix: term ? await fixFor(transport, type, term, reason, signal) : '',
    });
  }
  return new NetBoxError('bad_request', `NetBox rejected this read of ${type.label}.`, { issues, status, body });
}

async function fixFor(
  transport: Transport,
  type: TypeModel,
  { rule, values }: Term,
  reason: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  // The message is in the server's language, but it quotes the value.
  const quoted = values.filter((value) => reason.includes(value)).sort((a, b) => b.length - a.length);
  const value = quoted.find((text) => !rule.choices?.includes(text)) ?? values[0] ?? '';
  if (rule.kind === 'choice') return choicesAdvice(value, rule.choices ?? []);
  return rule.target ? referenceAdvice(transport, type, rule, value, signal) : '';
}
