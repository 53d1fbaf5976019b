import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import type { Issue } from '../../../base/netbox-error.js';
import { refuse } from '../../../base/options.js';
import { show } from '../../../base/show.js';
import { type Query, queryOf, rawTerm, type Term } from '../../../query/query.js';
import type { Executor } from '../session.js';

const MOST_EXPLAINED = 5;

/**
 * Finds out whether the names that NetBox does not check exist, and returns warnings. It asks when the answer is empty,
 * and for a list of names, where one wrong name would hide among the rows of the others.
 */
export async function verifyReferences(executor: Executor, query: Query, isEmpty: boolean): Promise<string[]> {
  const { type, terms } = query;
  const warnings: string[] = [];
  const issues: Issue[] = [];
  for (const term of terms) {
    const { rule, values } = term;
    const target = rule.unverified && rule.target && type.model.type(rule.target.type);
    if (!target || values.length === 0 || !(isEmpty || (rule.kind === 'reference' && values.length > 1))) continue;
    const missing = await orIfForbidden(missingValues(executor, target, term), undefined);
    if (!missing)
      warnings.push(`${rule.key}: The token may not read ${target.label}, so the value may be wrong without a sign.`);
    // Ids come from earlier reads, and one that has since been deleted rightly matches nothing.
    else if (rule.kind === 'reference' || missing.length === values.length)
      issues.push(...(await explain(executor, type, rule, missing)));
  }
  refuse(`This read of ${type.label}`, issues);
  return warnings;
}

async function missingValues(executor: Executor, target: TypeModel, { rule, values }: Term): Promise<string[]> {
  const by = rule.target?.by ?? 'id';
  const rows = await executor.all(queryOf(target, { terms: [rawTerm(by, values, 'any')], fields: [by] }));
  // The spelling must match exactly: a device's own name filter ignores case, and the ones that point at it do not.
  const found = new Set(rows.map((row) => String(row[by])));
  return values.filter((value) => !found.has(value.trim()));
}

async function explain(
  executor: Executor,
  type: TypeModel,
  rule: FilterRule,
  missing: readonly string[],
): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const value of missing) {
    // An object can be hidden from the token while rows that point at it are not.
    if ((await executor.count(queryOf(type, { terms: [rawTerm(rule.key, [value])] }))) !== 0) continue;
    const reason = `No ${rule.target?.type} that this token can see has the ${rule.target?.by} ${show(value)}, and NetBox would not say so.`;
    const { referenceAdvice } = await import('../on-demand.js');
    issues.push({ key: rule.key, reason, fix: await referenceAdvice(executor, type, rule, value) });
    if (issues.length === MOST_EXPLAINED) break;
  }
  return issues;
}
