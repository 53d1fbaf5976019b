import { type CustomField, customFieldFilters, splitKey, type TypeModel } from '@netbox-ts/catalog';
import { nearest } from '../../base/nearest.js';
import type { Issue } from '../../base/netbox-error.js';
import { refuse } from '../../base/options.js';
import type { Session } from '../../instance/context.js';
import { loadCustomFields } from '../../instance/custom-fields.js';
import { checkQuery, type QueryOptions } from '../../query/check.js';
import { withFilters } from '../../query/filters/check.js';
import { changed, type Query, queryOf, rawTerm, type Term } from '../../query/query.js';
import type { Executor } from '../executor.js';
import { customFieldNames, probeCustomField } from './probe.js';

/** Checks the `cf_*` keys against the instance as it is now: a cached definition could be of a deleted field. */
export async function withCustomFields(
  session: Session,
  executor: Executor,
  { query, customKeys }: { query: Query; customKeys: readonly string[] },
  { filters, unchecked }: QueryOptions,
): Promise<{ query: Query; warnings: string[] }> {
  if (customKeys.length === 0) return { query, warnings: [] };
  const { transport, signal } = executor;
  const { type } = query;
  const what = `This read of ${type.label}`;
  const names = [...new Set(customKeys.map(nameIn))];
  const defined = (await loadCustomFields(transport, { signal }, names)).fields.filter((field) =>
    field.objectTypes.includes(type.label),
  );
  const unread = names.filter((name) => !defined.some((field) => field.name === name));
  const probed = (await Promise.all(unread.map((name) => probeCustomField(executor, type, name)))).filter(
    (field) => field !== undefined,
  );
  const fields: CustomField[] = [...defined, ...probed];

  const unknown = customKeys.filter((key) => !fields.some(({ name }) => name === nameIn(key)));
  const extended = withFilters(
    type,
    fields.map((field) => customFieldFilters(field, type.model.version)),
  );
  const checked = checkQuery(extended, { filters, unchecked });
  refuse(what, [
    ...(await unknownIssues(session, executor, type, unknown)),
    ...checked.issues.filter(({ key }) => !unknown.includes(key)),
  ]);

  const { terms } = checked.query;
  const negations = terms.filter(({ rule, values }) => rule.dropsUnset && values.length > 0);
  refuse(what, (await Promise.all(negations.map((term) => droppedRowIssues(executor, type, term)))).flat());
  const warnings = probed.map(
    ({ name }) =>
      `cf_${name}: The token may not read this field's definition, so a choice or an id in it is not checked.`,
  );
  return { query: changed(query, { terms }), warnings };
}

function nameIn(key: string): string {
  return splitKey(key).base.slice('cf_'.length);
}

async function unknownIssues(
  session: Session,
  executor: Executor,
  type: TypeModel,
  keys: readonly string[],
): Promise<Issue[]> {
  if (keys.length === 0) return [];
  const [onRows, definitions] = await Promise.all([
    customFieldNames(executor, type),
    session.customFields({ signal: executor.signal }),
  ]);
  const defined = definitions.filter((field) => field.objectTypes.includes(type.label)).map((field) => field.name);
  const known = [...new Set([...onRows, ...defined])].map((name) => `cf_${name}`);
  return keys.map((key) => {
    const { base } = splitKey(key);
    if (known.includes(base)) {
      return {
        key,
        reason: 'NetBox ignores filters on this custom field.',
        fix: 'Select custom_fields and test the value yourself.',
      };
    }
    const fix =
      known.length > 0 ? `The nearest: ${nearest(base, known).join(', ')}.` : 'It has none that this token can see.';
    return { key, reason: `${type.label} has no such custom field, and NetBox would ignore it.`, fix };
  });
}

/** A negation is right if it and its opposite share out all the rows between them. */
async function droppedRowIssues(executor: Executor, type: TypeModel, term: Term): Promise<Issue[]> {
  const { key, base, lookup } = term.rule;
  const opposite = lookup === 'n' ? base : `${base}__${lookup.slice(1)}`;
  const sides = [[], [term], [rawTerm(opposite, term.values)]];
  const [all = 0, excluded = 0, included = 0] = await Promise.all(
    sides.map((terms) => executor.count(queryOf(type, { terms }))),
  );
  if (excluded + included >= all) return [];
  const reason = `NetBox would drop ${all - excluded - included} rows where the field is unset.`;
  return [{ key, reason, fix: `Read the ids that match ${opposite}, and pass them as id__n.` }];
}
