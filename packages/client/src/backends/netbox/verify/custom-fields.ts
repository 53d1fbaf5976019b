import { ANY, type CustomField, type TypeModel, useWhere } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { MOST_ISSUES, refuse } from '../../../base/options.js';
import { isRecord } from '../../../base/records.js';
import { queryOf, rawTerm } from '../../../query/query.js';
import { customName, type Scope } from '../../../query/scope.js';
import { loadCustomFields } from '../instance/custom-fields.js';
import type { Executor } from '../session.js';

const NUL = '\0';
/** Which of these NetBox rejects tells whether the field is filtered at all, and as what. */
const TRIALS = { '': NUL, __ic: NUL, __gt: NUL, __gte: '1', __lt: '1.5', __lte: '2000-01-01T00:00:01Z' };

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
  // A multiple-choice field answers the probe as a loose text does, and has no lookups for parts.
  const isUnsure = ({ key }: Scope['customKeys'][number]): boolean =>
    /__n?ic$/.test(key) && probed.some(({ name, filterLogic }) => name === customName(key) && filterLogic === 'loose');
  refuse(
    'This read',
    keys.filter(isUnsure).map(({ path, key }) => ({
      key: path + key,
      reason: "The token may not read this field's definition, which decides what the lookup means.",
      fix: useWhere(`cf_${customName(key)}`, { contains: ANY }),
    })),
  );
  const warnings = probed.map(
    ({ name }) =>
      `cf_${name}: The token may not read this field's definition, so a choice or an id in it is not checked.`,
  );
  return { fields: [...fields, ...probed], warnings };
}

/** Works out, from how NetBox treats its filters, a custom field whose definition the token may not read. */
async function probeCustomField(executor: Executor, type: TypeModel, name: string): Promise<CustomField | undefined> {
  const key = `cf_${name}`;
  const field = (kind: string, filterLogic: CustomField['filterLogic'] = 'exact'): CustomField => ({
    name,
    type: kind,
    filterLogic,
    objectTypes: [type.label],
  });
  const rejected = await rejectedKeys(executor, type, key);
  const rejects = (suffix: keyof typeof TRIALS): boolean => rejected.includes(key + suffix);
  if (rejects('__ic')) return field('text');
  if (rejects('__gt') && !rejects('__gte')) return field(rejects('__lt') ? 'integer' : 'decimal');
  if (rejects('__gt')) return field(rejects('__lte') ? 'date' : 'datetime');
  if (rejects('')) return field('text', 'loose');

  // A boolean filter rejects nothing. But no row is both true and false, unless the key is ignored.
  const [yes, no] = await Promise.all(
    ['true', 'false'].map((value) =>
      executor.page(queryOf(type, { terms: [rawTerm(key, [value])], fields: ['id'] }), { limit: 1 }),
    ),
  );
  const first = yes?.rows[0]?.id;
  if (first !== no?.rows[0]?.id) return field('boolean');
  return first === undefined && (await executor.count(queryOf(type))) !== 0 ? field('boolean') : undefined;
}

async function rejectedKeys(executor: Executor, type: TypeModel, key: string): Promise<string[]> {
  try {
    const terms = Object.entries(TRIALS).map(([suffix, value]) => rawTerm(key + suffix, [value]));
    await executor.count(queryOf(type, { terms }));
    return [];
  } catch (error) {
    if (error instanceof NetBoxError && error.status === 400 && isRecord(error.body)) return Object.keys(error.body);
    throw error;
  }
}

/** Every row names the custom fields of its type, whoever reads it. */
export async function customFieldNames(executor: Executor, type: TypeModel): Promise<string[]> {
  if (!type.fields.has('custom_fields')) return [];
  const { rows } = await executor.page(queryOf(type, { fields: ['custom_fields'] }), { limit: 1 });
  return Object.keys(rows[0]?.custom_fields ?? {});
}
