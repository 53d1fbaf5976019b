import { NOT_FOUND } from '@netbox-ts/catalog/graphql-quirks';
import { type Issue, NetBoxError } from '../../../../base/netbox-error.js';
import { answerOf, type Data, failedAnswer, requireRoots, valuesAt } from '../../../common/graphql/answer.js';
import { everyField, type Selected } from '../../../common/graphql/document/selection.js';
import { placeOf } from '../../../common/graphql/refusal.js';
import { type Edit, requestOf } from '../../../common/graphql/rewrite.js';
import { finding } from '../quirks.js';
import { redactGraphql } from '../redaction.js';
import { valueIn } from './own-choices.js';
import type { Prepared } from './prepare.js';

/** The data of an answer that has no errors and the shape that was asked for. */
export async function send(query: Prepared, edits: readonly Edit[]): Promise<Data> {
  const { session, limits, roots, signal } = query;
  const { timeout, maxResponseBytes } = limits;
  const answer = answerOf(
    await session.transport.postGraphql(requestOf(query, edits), { signal, timeout, maxResponseBytes }),
  );
  const data = session.secrets.masking ? redactGraphql(roots, answer.data) : answer.data;
  if (!data || answer.errors.length > 0) throw failure(query, answer.errors, data);
  requireRoots(roots, data);
  const rounded = everyField(roots).find((field) => isRoundedId(field, data));
  if (rounded) {
    const what = `${rounded.path} holds an id above 2^53, which JavaScript would round to that of another object.`;
    throw new NetBoxError('invalid_response', `${what} Select the object's own id, which comes as text.`);
  }
  return data;
}

/** An `id` comes as text, but a column such as `assigned_object_id` comes as a number. */
function isRoundedId({ field, path }: Selected, data: Data): boolean {
  if (!field.name.endsWith('_id')) return false;
  return valuesAt(data, path).some((value) => typeof value === 'number' && value > Number.MAX_SAFE_INTEGER);
}

function failure(query: Prepared, errors: readonly Issue[], data: Data | undefined): NetBoxError {
  const code = errors.every(({ reason }) => NOT_FOUND.test(reason)) ? 'not_found' : 'graphql_error';
  return failedAnswer('NetBox', code, errors, data, (error) => explain(query, error));
}

/** NetBox's locations are in the text as sent, so the place is found by the path instead. */
function explain({ roots, quirks, doubts }: Prepared, error: Issue): Issue {
  const path = error.key.replace(/\.\d+/g, '');
  const field = everyField(roots).find((each) => each.path === path);
  const quirk = quirks.explaining(error.reason);
  if (!quirk) return { ...error, ...placeOf(field?.nodes[0]), fix: doubts?.get(valueIn(error)) ?? error.fix };
  const { issue } = finding(quirk, error.key, field?.nodes[0], { id: String(field?.args.id ?? 'given') });
  return { ...issue, reason: `${error.reason.replace(/\.?$/, '.')} ${issue.reason}` };
}
