import type { CustomField } from '@netbox-ts/catalog';
import { type GraphQLInputObjectType, type GraphQLSchema, getNamedType } from 'graphql';
import { NetBoxError } from '../../../../base/netbox-error.js';
import { dataOf } from '../../../common/graphql/answer.js';
import type { Session } from '../../session.js';
import { type Checked, check } from '../check/check.js';
import { modelName, outputOf } from '../filters/condition.js';
import type { KnownFields } from '../filters/detectors/detector.js';
import { flatten } from '../filters/tree.js';
import { isLabelOf } from './labels.js';

/** Checks the conditions on custom fields against the instance, if the query has any. */
export async function withCustomFields(
  context: Session,
  checked: Checked,
  signal: AbortSignal | undefined,
): Promise<Checked> {
  const conditions = [...checked.filters.values()].flatMap((filter) => flatten(filter));
  const models = [...new Set(conditions.filter(({ key }) => key === 'custom_field_data').map(({ model }) => model))];
  if (models.length === 0) return checked;
  const { schema, quirks } = checked;

  const definitions = await context.customFields({ signal });
  const known = new Map(models.map((model) => [model.name, fieldsOf(model, definitions)]));
  try {
    return check(checked, quirks, { schema, customFields: known });
  } catch (error) {
    if (!(error instanceof NetBoxError)) throw error;
  }
  // A field's definition may be hidden from this token.
  const widened = models.map(async (model) => {
    const names = await namesOnARow(context, schema, model, signal);
    known.set(model.name, new Map([...names.map((name) => [name, null] as const), ...fieldsOf(model, definitions)]));
  });
  await Promise.all(widened);
  return check(checked, quirks, { schema, customFields: known });
}

function fieldsOf(model: GraphQLInputObjectType, definitions: readonly CustomField[]): KnownFields {
  const own = definitions.filter(({ objectTypes }) => objectTypes.some((label) => isLabelOf(label, modelName(model))));
  return new Map(own.map((field) => [field.name, field]));
}

/** Any row shows the names of all its model's custom fields, whatever the token may see of their definitions. */
async function namesOnARow(
  { transport }: Session,
  schema: GraphQLSchema,
  model: GraphQLInputObjectType,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const roots = Object.values(schema.getQueryType()?.getFields() ?? {});
  const root = roots.find(({ args }) => args.some(({ type }) => getNamedType(type) === model));
  if (!root || !outputOf(schema, model, 'custom_fields')) return [];
  const query = `{${root.name}(pagination:{limit:1}){custom_fields}}`;
  const rows = dataOf(await transport.postGraphql({ query }, { signal }), 'NetBox')[root.name] as
    | { custom_fields?: object }[]
    | undefined;
  return Object.keys(rows?.[0]?.custom_fields ?? {});
}
