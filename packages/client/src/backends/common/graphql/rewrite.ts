import { type DocumentNode, type FieldNode, Kind, type OperationDefinitionNode, parse, print, visit } from 'graphql';
import type { GraphqlRequest } from '../../../http/types.js';
import { argumentOf, type Selected } from './document/selection.js';
import type { Request } from './request.js';

/** A change to one field of a query. */
export interface Edit {
  readonly field: Selected;
  /** Without a value, the argument is taken away. */
  readonly argument?: { readonly name: string; readonly value: unknown };
  /** One more field to select from it, as GraphQL text. */
  readonly select?: string;
}

/** The request for a checked query with its edits. New values travel as variables, so that text stays text. */
export function requestOf({ operation, variables = {} }: Request, edits: readonly Edit[]): GraphqlRequest {
  const { node, document, whole } = operation;
  const operationName = node.name?.value;
  if (edits.length === 0) {
    const isWhole = document.definitions.length === whole.definitions.length;
    return { query: (isWhole && whole.loc?.source.body) || print(document), variables, operationName };
  }

  const taken = new Set(node.variableDefinitions?.map(({ variable }) => variable.name.value));
  const added = new Map<string, { name: string; type: string; value: unknown }>();
  /** Equal values share a variable, since fields that merge must have the same arguments. */
  function variableFor(field: Selected, { name, value }: NonNullable<Edit['argument']>): string {
    const type = String(argumentOf(field, name)?.type);
    const identity = type + JSON.stringify(value);
    const variable = added.get(identity) ?? { name: freeName(name, taken), type, value };
    added.set(identity, variable);
    return variable.name;
  }

  function apply(target: FieldNode, { field, argument, select }: Edit): FieldNode {
    const others = target.arguments?.filter(({ name }) => name.value !== argument?.name) ?? [];
    const given =
      argument?.value === undefined
        ? []
        : fieldOf(`field(${argument.name}: $${variableFor(field, argument)})`).arguments;
    const selections = [...(target.selectionSet?.selections ?? []), ...(select ? [fieldOf(select)] : [])];
    return { ...target, arguments: others.concat(given ?? []), selectionSet: { kind: Kind.SELECTION_SET, selections } };
  }

  const byLocation = new Map<unknown, Edit[]>();
  for (const edit of edits) {
    for (const { loc } of edit.field.nodes) byLocation.set(loc, [...(byLocation.get(loc) ?? []), edit]);
  }
  const edited = visit(document, { Field: { leave: (field) => byLocation.get(field.loc)?.reduce(apply, field) } });

  const values = { ...variables };
  const definitions = [...(node.variableDefinitions ?? [])];
  for (const { name, type, value } of added.values()) {
    values[name] = value;
    definitions.push(...(operationOf(`query($${name}: ${type}) { field }`).variableDefinitions ?? []));
  }
  const used = variablesUsed(edited);
  const variableDefinitions = definitions.filter(({ variable }) => used.has(variable.name.value));
  return {
    query: print(visit(edited, { OperationDefinition: { leave: (each) => ({ ...each, variableDefinitions }) } })),
    variables: Object.fromEntries(Object.entries(values).filter(([name]) => used.has(name))),
    operationName,
  };
}

/** The server rejects a variable that is declared and no longer used. */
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

function operationOf(text: string): OperationDefinitionNode {
  return parse(text).definitions[0] as OperationDefinitionNode;
}

function fieldOf(text: string): FieldNode {
  return operationOf(`{ ${text} }`).selectionSet.selections[0] as FieldNode;
}
