import {
  type DocumentNode,
  type GraphQLInputType,
  type GraphQLSchema,
  getNamedType,
  isInputObjectType,
  Kind,
  type OperationDefinitionNode,
  TypeInfo,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
import { CHANGELOG, hidesFromFilters, SECRET_HOLDERS, SNAPSHOT_FIELDS, secrecyOf } from '../../../base/secrets.js';

type Variables = Readonly<Record<string, unknown>>;

/** The conditions on secrets, in literals, variables and defaults: repeated, they would reveal what is redacted. */
export function secretFilterIssues(schema: GraphQLSchema, document: DocumentNode, variables: Variables = {}): Issue[] {
  const bindings = document.definitions
    .filter((node) => node.kind === Kind.OPERATION_DEFINITION)
    .map((operation) => withDefaults(operation, variables));
  const keys = new Set<string>();
  const types = new TypeInfo(schema);
  visit(
    document,
    visitWithTypeInfo(types, {
      Argument(node) {
        const place = `${types.getFieldDef()?.name}.${node.name.value}`;
        for (const bound of bindings) {
          const value = valueFromASTUntyped(node.value, bound);
          for (const key of secretConditions(value, types.getArgument()?.type, place)) keys.add(key);
        }
      },
    }),
  );
  return [...keys].map((key) => ({
    key,
    reason: 'Secrets are redacted, and a filter on one would reveal it.',
    fix: 'Filter on another field.',
  }));
}

function withDefaults(operation: OperationDefinitionNode, variables: Variables): Variables {
  return Object.fromEntries(
    (operation.variableDefinitions ?? []).map(({ variable: { name }, defaultValue }) => [
      name.value,
      variables[name.value] ?? (defaultValue && valueFromASTUntyped(defaultValue)),
    ]),
  );
}

function* secretConditions(value: unknown, type: GraphQLInputType | undefined, place: string): Generator<string> {
  if (Array.isArray(value)) for (const item of value) yield* secretConditions(item, type, place);
  const input = getNamedType(type);
  if (!isRecord(value) || !isInputObjectType(input)) return;
  for (const [field, condition] of Object.entries(value)) {
    if (condition === undefined) continue;
    if (revealsSecret(input.name, field, condition)) yield `${place}.${field}`;
    else yield* secretConditions(condition, input.getFields()[field]?.type, `${place}.${field}`);
  }
}

function revealsSecret(filterName: string, field: string, condition: unknown): boolean {
  if (filterName === `${CHANGELOG.graphqlName}Filter` && SNAPSHOT_FIELDS.includes(field)) {
    const [column] = (isRecord(condition) ? String(condition.path ?? '') : '').split('__');
    return !column || SECRET_HOLDERS.some((holder) => secrecyOf(holder, column));
  }
  const holder = SECRET_HOLDERS.find(({ graphqlName }) => `${graphqlName}Filter` === filterName);
  return hidesFromFilters(holder, field);
}
