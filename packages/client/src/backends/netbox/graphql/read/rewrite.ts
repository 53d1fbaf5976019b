import {
  type ArgumentNode,
  type DocumentNode,
  type FieldNode,
  Kind,
  type NameNode,
  type OperationDefinitionNode,
  parse,
  parseType,
  print,
  type VariableDefinitionNode,
  type VariableNode,
  visit,
} from 'graphql';
import type { GraphqlRequest } from '../../../../http/types.js';
import type { Checked } from '../check/check.js';
import { argumentOf, type Selected } from '../document/selection.js';

/** A change to one field of a query. */
export interface Edit {
  readonly field: Selected;
  readonly argument?: { readonly name: string; readonly value: unknown };
  /** One more field to select from it, as GraphQL text. */
  readonly select?: string;
}

/** The request for a checked query with its edits. New values travel as variables, so that text stays text. */
export function requestOf({ operation, variables = {} }: Checked, edits: readonly Edit[]): GraphqlRequest {
  const { node, document, whole } = operation;
  const operationName = node.name?.value;
  if (edits.length === 0) {
    const isWhole = document.definitions.length === whole.definitions.length;
    return { query: (isWhole && whole.loc?.source.body) || print(document), variables, operationName };
  }

  const taken = new Set(node.variableDefinitions?.map(({ variable }) => variable.name.value));
  const added = new Map<string, { definition: VariableDefinitionNode; value: unknown }>();
  /** Equal values share a variable, since fields that merge must have the same arguments. */
  function argumentFor(field: Selected, { name, value }: NonNullable<Edit['argument']>): ArgumentNode {
    const type = String(argumentOf(field, name)?.type);
    const identity = type + JSON.stringify(value);
    const definition = added.get(identity)?.definition ?? definitionOf(freeName(name, taken), type);
    added.set(identity, { definition, value });
    return { kind: Kind.ARGUMENT, name: nameOf(name), value: definition.variable };
  }

  const byLocation = new Map<unknown, Edit[]>();
  for (const edit of edits) {
    for (const { loc } of edit.field.nodes) byLocation.set(loc, [...(byLocation.get(loc) ?? []), edit]);
  }
  const edited = visit(document, {
    Field: {
      leave: (field) =>
        byLocation.get(field.loc)?.reduce((result, edit) => applyEdit(result, edit, argumentFor), field),
    },
  });

  const values = { ...variables };
  for (const { definition, value } of added.values()) values[definition.variable.name.value] = value;
  const used = variablesUsed(edited);
  const definitions = [...(node.variableDefinitions ?? []), ...[...added.values()].map(({ definition }) => definition)];
  const variableDefinitions = definitions.filter(({ variable }) => used.has(variable.name.value));
  return {
    query: print(visit(edited, { OperationDefinition: { leave: (each) => ({ ...each, variableDefinitions }) } })),
    variables: Object.fromEntries(Object.entries(values).filter(([name]) => used.has(name))),
    operationName,
  };
}

function applyEdit(
  node: FieldNode,
  { field, argument, select }: Edit,
  argumentFor: (field: Selected, argument: NonNullable<Edit['argument']>) => ArgumentNode,
): FieldNode {
  const others = node.arguments?.filter(({ name }) => name.value !== argument?.name) ?? [];
  const selections = [...(node.selectionSet?.selections ?? [])];
  if (select)
    selections.push(...(parse(`{${select}}`).definitions[0] as OperationDefinitionNode).selectionSet.selections);
  return {
    ...node,
    arguments: argument ? [...others, argumentFor(field, argument)] : others,
    selectionSet: { kind: Kind.SELECTION_SET, selections },
  };
}

/** NetBox rejects a variable that is declared and no longer used. */
function variablesUsed(document: DocumentNode): Set<string> {
  const used = new Set<string>();
  visit(document, { VariableDefinition: () => false, Variable: ({ name }) => void used.add(name.value) });
  return used;
}

export function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
  taken.add(name);
  return name;
}

function definitionOf(name: string, type: string): VariableDefinitionNode {
  const variable: VariableNode = { kind: Kind.VARIABLE, name: nameOf(name) };
  return { kind: Kind.VARIABLE_DEFINITION, variable, type: parseType(type) };
}

function nameOf(value: string): NameNode {
  return { kind: Kind.NAME, value };
}
