import { type CustomField, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { MOST_ISSUES, refuse } from '../../../base/options.js';
import { isRecord, type Row } from '../../../base/records.js';
import { queryOf, rawTerm } from '../../../query/query.js';
import { customName, type Scope } from '../../../query/scope.js';
import { loadCustomFields, relationshipsOn } from '../instance/custom-fields.js';
import type { Executor } from '../session.js';

const NUL = '\0';
/** Which of these Nautobot rejects tells whether the field is filtered at all, and as what. */
const TRIALS = { '': NUL, __n: NUL, __ic: NUL, __gt: NUL, __gte: '1', __lte: '2000-01-01T00:00:01Z' };
/** What Nautobot says of a key that it lacks, unless STRICT_FILTERING is off. */
const UNKNOWN = 'Unknown filter field';

/**
 * The definitions that a query's keys name, as they are now: Nautobot may ignore the filter of a deleted field. One that
 * the token may not read is worked out from the type's rows and filters.
 */
export async function customFieldsFor(
  executor: Executor,
  keys: Scope['customKeys'],
): Promise<{ fields: CustomField[]; warnings: string[] }> {
  const named = keys.map(({ type, key }) => ({ type, isField: key.startsWith('cf_'), names: namesIn(key) }));
  const wanted = (isField: boolean): string[] => named.flatMap((each) => (each.isField === isField ? each.names : []));
  const { fields } = await loadCustomFields(
    executor.backend.transport,
    { signal: executor.signal },
    { customFields: wanted(true), relationships: wanted(false) },
  );
  const unread = named.filter(
    ({ type, isField, names }) =>
      !fields.some(
        ({ name, objectTypes, far }) => !far === isField && names.includes(name) && objectTypes.includes(type.label),
      ),
  );
  const distinct = new Map(unread.map((each) => [`${each.type.label} ${each.isField} ${each.names}`, each]));
  const tried = [...distinct.values()]
    .slice(0, MOST_ISSUES)
    .map(async ({ type, isField, names }) =>
      isField
        ? probeCustomField(executor, type, names[0] as string)
        : (await shownRelationships(executor, type)).filter(({ name }) => names.includes(name)),
    );
  const found = (await Promise.all(tried)).flat();
  await refuseUnknownSides(executor, keys, [...fields, ...found]);
  const warnings = found
    .filter(({ type }) => /^(text|markdown|multi-select)$/.test(type))
    .map(
      ({ name }) =>
        `cf_${name}: The token may not read this field's definition, so a choice is not checked, and text may match a part.`,
    );
  return { fields: [...fields, ...found], warnings };
}

/** Refuses a `cr_` or `rel_` key that is no side of a relationship, with those that the type has. */
async function refuseUnknownSides(
  executor: Executor,
  keys: Scope['customKeys'],
  definitions: readonly CustomField[],
): Promise<void> {
  const unknown = keys.find(({ type, key }) => !key.startsWith('cf_') && !sideKeys(type, definitions).includes(key));
  if (!unknown) return;
  const { type, key, path } = unknown;
  const known = sideKeys(type, await shownRelationships(executor, type));
  const fix = known.length > 0 ? `It has ${known.join(', ')}.` : 'It has none that this token can see.';
  refuse(`This read of ${type.label}`, [{ key: path + key, reason: `${type.label} has no such relationship.`, fix }]);
}

function sideKeys(type: TypeModel, definitions: readonly CustomField[]): string[] {
  const { dialect, version } = type.model;
  const own = definitions.filter(({ far, objectTypes }) => far && objectTypes.includes(type.label));
  return [
    ...own.flatMap((side) => [...dialect.customFilters(side, version).filters.keys()]),
    ...[...relationsOf(type, definitions).keys()].filter((name) => dialect.customKey.test(name)),
  ];
}

/** A relationship of a type with itself has its side in its name, as in `rel_feeds_source`. */
function namesIn(key: string): string[] {
  const name = customName(key);
  return key.startsWith('rel_') ? [name, name.replace(/_(source|destination)$/, '')] : [name];
}

async function shownRelationships(executor: Executor, type: TypeModel): Promise<CustomField[]> {
  return relationshipsOn(type.label, (await anyValueOf(executor, type, 'relationships')) as Record<string, Row>);
}

async function probeCustomField(executor: Executor, type: TypeModel, name: string): Promise<CustomField[]> {
  const key = `cf_${name}`;
  const field = (kind: string): CustomField[] => [
    { name, type: kind, filterLogic: 'exact', objectTypes: [type.label] },
  ];
  const said = await rejections(executor, type, key);
  const rejects = (suffix: keyof typeof TRIALS): boolean =>
    key + suffix in said && String(said[key + suffix]) !== UNKNOWN;
  if (rejects('__ic')) return field('text');
  if (rejects('__gt')) return field(!rejects('__gte') ? 'integer' : rejects('__lte') ? 'date' : 'datetime');
  if (rejects('__n')) return field('multi-select');
  if (rejects('')) return field('markdown');
  if (key in said) return [];

  // A boolean filter ignores any other word, and no row is both true and false unless the key itself is ignored.
  const countOf = (...values: string[]): Promise<number> =>
    executor.count(queryOf(type, { terms: values.map((value) => rawTerm(key, [value])) }));
  const [all, yes, no, other] = await Promise.all([countOf(), countOf('true'), countOf('false'), countOf('neither')]);
  return other === all && yes + no <= all ? field('boolean') : [];
}

async function rejections(executor: Executor, type: TypeModel, key: string): Promise<Row> {
  try {
    const terms = Object.entries(TRIALS).map(([suffix, value]) => rawTerm(key + suffix, [value]));
    await executor.count(queryOf(type, { terms }));
    return {};
  } catch (error) {
    if (error instanceof NetBoxError && error.status === 400 && isRecord(error.body)) return error.body;
    throw error;
  }
}

/** Every row names the custom fields of its type, whoever reads it. */
export async function customFieldNames(executor: Executor, type: TypeModel): Promise<string[]> {
  return Object.keys(await anyValueOf(executor, type, 'custom_fields'));
}

async function anyValueOf(executor: Executor, type: TypeModel, field: string): Promise<Row> {
  if (!type.fields.has(field)) return {};
  const { rows } = await executor.page(queryOf(type, { fields: [field] }), { limit: 1 });
  return (rows[0]?.[field] ?? {}) as Row;
}
