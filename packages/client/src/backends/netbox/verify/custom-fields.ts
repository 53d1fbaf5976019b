import { ANY, advice, type CustomField, condition, isNegated } from '@netbox-ts/catalog';
import type { Issue } from '../../../base/netbox-error.js';
import { MOST_ISSUES } from '../../../base/options.js';
import { type Query, queryOf, rawTerm } from '../../../query/query.js';
import { customName, type Scope } from '../../../query/scope.js';
import { loadCustomFields } from '../instance/custom-fields.js';
import type { Executor } from '../session.js';
import { probeCustomField } from './probe.js';

/**
 * The definitions of the custom fields that a query's keys name, as they are now: a cached one could be of a deleted
 * field. One that the token may not read is worked out from how NetBox treats its filters.
 */
export async function customFieldsFor(
  executor: Executor,
  keys: Scope['customKeys'],
): Promise<{ fields: CustomField[]; warnings: string[] }> {
  const names = [...new Set(keys.map(({ key }) => customName(key)))];
  const { fields } = await loadCustomFields(executor.backend.transport, { signal: executor.signal }, names);
  const unread = new Map(
    keys
      .filter(
        ({ type, key }) =>
          key.startsWith('cf_') &&
          !fields.some(({ name, objectTypes }) => name === customName(key) && objectTypes.includes(type.label)),
      )
      .map(({ type, key }) => [`${type.label} ${customName(key)}`, { type, name: customName(key) }]),
  );
  const tried = [...unread.values()]
    .slice(0, MOST_ISSUES)
    .map(({ type, name }) => probeCustomField(executor, type, name));
  const probed = (await Promise.all(tried)).filter((field) => field !== undefined);
  const warnings = probed.map(
    ({ name }) =>
      `cf_${name}: The token may not read this field's definition, so a choice or an id in it is not checked.`,
  );
  return { fields: [...fields, ...probed], warnings };
}

/** A filter that can drop unset rows is right if it and its opposite share out all the rows between them. */
export async function droppedRowIssues(executor: Executor, { type, terms }: Query): Promise<Issue[]> {
  // A negation needs the unset rows unless it is of 'null'.
  const doubtful = terms.filter(
    ({ rule, values }) => rule.dropsUnset && values.length > 0 && isNegated(rule.lookup) && !values.includes('null'),
  );
  const issues = doubtful.map(async ({ rule: { key, base, lookup }, values }): Promise<Issue[]> => {
    const opposite = lookup === 'n' ? base : `${base}__${lookup.slice(1)}`;
    const sides = [[], [rawTerm(key, values)], [rawTerm(opposite, values)]];
    const [all = 0, one = 0, other = 0] = await Promise.all(
      sides.map((each) => executor.count(queryOf(type, { terms: each }))),
    );
    if (one + other >= all) return [];
    const reason = `NetBox would drop ${all - one - other} rows where the field is unset.`;
    return [{ key, reason, fix: advice`Use ${condition({ NOT: { [opposite]: ANY } })}.` }];
  });
  return (await Promise.all(issues)).flat();
}
