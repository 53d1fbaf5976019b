import { type CustomField, customFieldFilters, splitKey, type TypeModel } from '@netbox-ts/catalog';
import type { Session } from '../../context.js';
import { nearest } from '../../errors/nearest.js';
import type { Issue } from '../../errors/netbox-error.js';
import { withFilters } from '../../filters/check.js';
import { conditionsOf, type Term } from '../../filters/condition.js';
import type { Transport } from '../../http/types.js';
import { loadCustomFields } from '../../instance/custom-fields.js';
import { type CheckedRead, checkRead, type Question } from '../check-read.js';
import { conditionQuery } from '../list-query.js';
import { refuse } from '../options.js';
import { ask } from './ask.js';
import { customFieldNames, probeCustomField } from './probe.js';

/** Checks the `cf_*` keys against the instance as it is now: a cached definition could be of a deleted field. */
export async function withCustomFields(
  session: Session,
  read: CheckedRead,
  { filters, unchecked }: Question,
  signal: AbortSignal | undefined,
): Promise<{ checked: CheckedRead; warnings: string[] }> {
  if (read.custom.length === 0) return { checked: read, warnings: [] };
  const { transport } = session;
  const { type } = read;
  const what = `This read of ${type.label}`;
  const names = [...new Set(read.custom.map(nameIn))];
  const defined = (await loadCustomFields(transport, { signal }, names)).fields.filter((field) =>
    field.objectTypes.includes(type.label),
  );
  const unread = names.filter((name) => !defined.some((field) => field.name === name));
  const probed = (await Promise.all(unread.map((name) => probeCustomField(transport, type, name, signal)))).filter(
    (field) => field !== undefined,
  );
  const fields: CustomField[] = [...defined, ...probed];

  const unknown = read.custom.filter((key) => !fields.some(({ name }) => name === nameIn(key)));
  const extended = withFilters(
    type,
    fields.map((field) => customFieldFilters(field, type.model.version)),
  );
  const checked = { ...checkRead(extended, { filters, unchecked }), ordering: read.ordering };
  refuse(what, [
    ...(await unknownIssues(session, type, unknown, signal)),
    ...checked.issues.filter(({ key }) => !unknown.includes(key)),
  ]);

  const negations = checked.terms.filter(({ rule, values }) => rule.dropsUnset && values.length > 0);
  refuse(what, (await Promise.all(negations.map((term) => droppedRowIssues(transport, type, term, signal)))).flat());
  const warnings = probed.map(
    ({ name }) =>
      `cf_${name}: The token may not read this field's definition, so a choice or an id in it is not checked.`,
  );
  return { checked, warnings };
}

function nameIn(key: string): string {
  return splitKey(key).base.slice('cf_'.length);
}

async function unknownIssues(
  session: Session,
  type: TypeModel,
  keys: readonly string[],
  signal: AbortSignal | undefined,
): Promise<Issue[]> {
  if (keys.length === 0) return [];
  const [onRows, definitions] = await Promise.all([
    customFieldNames(session.transport, type, signal),
    session.customFields({ signal }),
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
async function droppedRowIssues(
  transport: Transport,
  type: TypeModel,
  term: Term,
  signal: AbortSignal | undefined,
): Promise<Issue[]> {
  const { key, base, lookup } = term.rule;
  const opposite = lookup === 'n' ? base : `${base}__${lookup.slice(1)}`;
  const queries = [[], conditionQuery(conditionsOf(term)), term.values.map((value) => [opposite, value] as const)];
  const [all = 0, excluded = 0, included = 0] = await Promise.all(
    queries.map(async (query) => (await ask(transport, type, query, { signal })).count ?? 0),
  );
  if (excluded + included >= all) return [];
  const reason = `NetBox would drop ${all - excluded - included} rows where the field is unset.`;
  return [{ key, reason, fix: `Read the ids that match ${opposite}, and pass them as id__n.` }];
}
