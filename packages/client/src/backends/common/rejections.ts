import type { Text, TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../../base/netbox-error.js';
import { isRecord } from '../../base/records.js';
import type { Query, Term } from '../../query/query.js';

/** What one product knows of its server's errors. */
interface Explanations<E> {
  /** The error for a crash that one of the terms has caused, or else the same one. */
  explainCrash(error: NetBoxError, type: TypeModel, terms: readonly Term[]): NetBoxError;
  fixFor(executor: E, type: TypeModel, term: Term, reason: string): Promise<Text>;
}

/** Makes the function that adds the working form to a server's 400. Any other error comes back as it is. */
export function rejectionExplainer<E>({
  explainCrash,
  fixFor,
}: Explanations<E>): (executor: E, queries: readonly Query[], error: unknown) => Promise<unknown> {
  return async (executor, queries, error) => {
    const type = queries[0]?.type;
    if (!type || !(error instanceof NetBoxError) || !isRecord(error.body)) return error;
    const { status, body } = error;
    const terms = queries.flatMap((query) => query.terms);
    if (status !== 400) return status === 500 ? explainCrash(error, type, terms) : error;
    const issues: Issue[] = [];
    for (const [key, messages] of Object.entries(body)) {
      const reason = [messages].flat().join(' ').slice(0, 300);
      const sent = terms.filter(({ rule }) => (rule.sendAs ?? [rule.key]).includes(key));
      const term = sent.find(({ values }) => values.some((value) => reason.includes(value))) ?? sent[0];
      issues.push({ key: term?.rule.key ?? key, reason, fix: term ? await fixFor(executor, type, term, reason) : '' });
    }
    const what = `${type.model.dialect.name} rejected this read of ${type.label}.`;
    return new NetBoxError('bad_request', what, { issues, status, body });
  };
}
