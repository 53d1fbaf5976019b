import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../errors/forbidden.js';
import type { Issue } from '../../errors/netbox-error.js';
import type { Term } from '../../filters/condition.js';
import { show } from '../../filters/values/outcome.js';
import { emptyAnswerHints } from '../../filters/warnings.js';
import type { Transport } from '../../http/types.js';
import type { ListRead } from '../list-read.js';
import { refuse } from '../options.js';
import { iterateRows } from '../whole/iterate.js';
import { ask } from './ask.js';
import { referenceAdvice } from './reference-advice.js';

const MOST_EXPLAINED = 5;

/**
 * Finds out whether the names that NetBox does not check exist, and returns warnings. It asks when the answer is empty,
 * and for a list of names, where one wrong name would hide among the rows of the others.
 */
export async function verifyReferences(
  transport: Transport,
  type: TypeModel,
  terms: readonly Term[],
  { isEmpty, signal }: { isEmpty: boolean; signal: AbortSignal | undefined },
): Promise<string[]> {
  const warnings = isEmpty ? terms.flatMap(emptyAnswerHints) : [];
  const issues: Issue[] = [];
  for (const term of terms) {
    const { rule, values } = term;
    const target = rule.unverified && rule.target && type.model.type(rule.target.type);
    if (!target || values.length === 0 || !(isEmpty || (rule.kind === 'reference' && values.length > 1))) continue;
    const missing = await orIfForbidden(missingValues(transport, target, term, signal), undefined);
    if (!missing)
      warnings.push(`${rule.key}: The token may not read ${target.label}, so the value may be wrong without a sign.`);
    // Ids come from earlier reads, and one that has since been deleted rightly matches nothing.
    else if (rule.kind === 'reference' || missing.length === values.length)
      issues.push(...(await explain(transport, type, rule, missing, signal)));
  }
  refuse(`This read of ${type.label}`, issues);
  return warnings;
}

async function missingValues(
  transport: Transport,
  target: TypeModel,
  { rule, values }: Term,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const by = rule.target?.by ?? 'id';
  const read: ListRead = {
    type: target,
    serverVersion: target.model.version,
    conditions: [{ key: by, values, splittable: true }],
    matchesNothing: false,
    repeatsRows: false,
    fields: [by],
    brief: false,
    ordering: [],
    warnings: [],
  };
  // The spelling must match exactly: a device's own name filter ignores case, and the ones that point at it do not.
  const found = new Set<string>();
  for await (const rows of iterateRows(transport, read, { signal })) for (const row of rows) found.add(String(row[by]));
  return values.filter((value) => !found.has(value.trim()));
}

async function explain(
  transport: Transport,
  type: TypeModel,
  rule: FilterRule,
  missing: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const value of missing) {
    // An object can be hidden from the token while rows that point at it are not.
    if ((await ask(transport, type, [[rule.key, value]], { signal })).count !== 0) continue;
    const reason = `No ${rule.target?.type} that this token can see has the ${rule.target?.by} ${show(value)}, and NetBox would not say so.`;
    issues.push({ key: rule.key, reason, fix: await referenceAdvice(transport, type, rule, value, signal) });
    if (issues.length === MOST_EXPLAINED) break;
  }
  return issues;
}
