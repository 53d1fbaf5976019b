import { type Document, referenceOf, type Schema } from '../build/document.js';
import { plainKind } from '../build/fields.js';
import { choicesOf, type ListPool } from '../build/lists.js';
import type { CatalogField } from '../catalog.js';
import { itemOf } from './outline.js';

interface Context {
  readonly document: Document;
  readonly pool: ListPool;
  /** Each type's label, by the component that describes its rows. */
  readonly labels: ReadonlyMap<string, string>;
  readonly isOfApp: boolean;
}

/** The relations of the types that GraphQL lacks, or to those that it lacks, by the field's name. */
const USUAL_TARGETS: Readonly<Record<string, string>> = {
  user: 'User',
  users: 'User',
  tags: 'Tag',
  status: 'Status',
  role: 'Role',
  external_integration: 'ExternalIntegration',
  secrets_group: 'SecretsGroup',
};

/** The same for Nautobot's own types. An app may mean a type of its own by these names. */
const CORE_TARGETS: Readonly<Record<string, string>> = {
  ...USUAL_TARGETS,
  owner: 'User',
  approved_by_user: 'User',
  canceled_by: 'User',
  groups: 'Group',
  approver_group: 'Group',
  namespace: 'Namespace',
  custom_field: 'CustomField',
  relationship: 'Relationship',
  saved_view: 'SavedView',
  group: 'DynamicGroup',
  parent_group: 'DynamicGroup',
  // In 2.4, GraphQL lacks the templates of components.
  device_type: 'DeviceType',
  module_type: 'ModuleType',
  module_family: 'ModuleFamily',
  power_port_template: 'PowerPortTemplate',
  rear_port_template: 'RearPortTemplate',
};

/** The fields that hold other rows than GraphQL's field of the same name, or that it lacks, by `Component.field`. */
const OTHER_TARGETS: Readonly<Record<string, string>> = {
  'DynamicGroup.children': 'DynamicGroupMembership',
  'FileProxy.job_result': 'JobResult',
  'InterfaceRedundancyGroup.interfaces': 'InterfaceRedundancyGroupAssociation',
  'JobResult.files': 'FileProxy',
  'SecretsGroup.secrets': 'SecretsGroupAssociation',
  'User.default_saved_views': 'SavedView',
};

/** The fields that can be null though the document does not say so, by `Component.field`. */
const NULLABLE = [
  /Template\.notes_url$/,
  /ObjectChange\.(changed|related)_object_type$/,
  /^ContactAssociation\.associated_object_type$/,
  /^VPNPhase[12]Policy\.(\w+_algorithm|dh_group|pfs_group)$/,
  /^RadioProfile\.(allowed_channel_list|channel_width)$/,
];

/** `inGraphql` has the fields of the same type's GraphQL object. */
export function buildFields(
  component: string,
  row: Schema,
  inGraphql: Readonly<Record<string, string>>,
  context: Context,
): Record<string, CatalogField> {
  const readable = Object.entries(row.properties ?? {}).filter(([, schema]) => !schema.writeOnly);
  const declared = readable.map(([name, schema]) => {
    const place = `${component}.${name}`;
    const other = context.labels.get(OTHER_TARGETS[place] ?? '');
    const field = fieldOf(name, schema, other ? undefined : inGraphql[name], context);
    // A choice that is left blank is sent as null, which the document does not say.
    const mayBeBlank = field.kind === 'choice' && !row.required?.includes(name);
    const nullable = mayBeBlank || NULLABLE.some((pattern) => pattern.test(place));
    return [name, { ...field, ...(other && { target: other }), ...(nullable && { nullable }) }];
  });
  // The document leaves out the fields that are sent only on request.
  const onRequest = [
    ...(row.properties?.custom_fields ? ['computed_fields'] : []),
    ...(row.properties?.custom_fields && component !== 'JobResult' ? ['relationships'] : []),
    ...(inGraphql.config_context ? ['config_context'] : []),
  ];
  return Object.fromEntries([...declared, ...onRequest.map((name) => [name, { kind: 'json', readOnly: true }])]);
}

function fieldOf(name: string, schema: Schema, graphql: string | undefined, context: Context): CatalogField {
  const { document, pool, labels, isOfApp } = context;
  const isList = schema.type === 'array';
  const declared = schema.items ?? schema;
  const reference = referenceOf(declared) ?? referenceOf(declared.oneOf?.[0]);
  const item = document.components.schemas[reference ?? ''] ?? declared;
  const inGraphql = labels.get(itemOf(graphql ?? '').replace(/Type$/, ''));
  // A few relations are declared as any object, and only GraphQL shows what they are.
  const isOpaque = item.type === 'object' && !item.properties && inGraphql !== undefined;
  // A cable's `terminations` are a map of its ends, and GraphQL's list of that name holds other rows.
  if (isOpaque && !isList && graphql?.startsWith('[')) return { kind: 'json', readOnly: true };
  const isNested = item.properties?.id !== undefined || isOpaque;
  const usual = (isOfApp ? USUAL_TARGETS : CORE_TARGETS)[name];
  const target = isNested && (inGraphql ?? labels.get(reference ?? usual ?? ''));
  const targets =
    item.oneOf?.flatMap((each) => labels.get(referenceOf(each)?.replace(/^Nested/, '') ?? '') ?? []) ?? [];
  const choices = choicesOf(item.properties?.value ?? item);
  const kind = isList ? 'list' : isNested ? 'object' : targets.length > 0 ? 'json' : plainKind(item);
  return {
    kind,
    ...(target && { target }),
    ...(targets.length > 0 && { targets }),
    ...(choices && { choices: pool.add(choices) }),
    ...(schema.nullable && { nullable: true }),
    ...(schema.readOnly && { readOnly: true }),
    ...(graphql && { graphql: isNested && !isList ? 'object' : graphql }),
  };
}
