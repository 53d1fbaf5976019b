import { Advice, advice, type Condition, type Example, joined, remedy, type Text } from '@netbox-ts/catalog';
import { type ASTNode, type DocumentNode, type GraphQLSchema, TypeInfo, visit, visitWithTypeInfo } from 'graphql';
import type { Fix, Grammar } from '../../common/graphql/grammar.js';

/** A custom field, a computed field, or a relationship as a field or as a filter. */
export const INSTANCE_NAME = /^(cf|cpf|rel|cr)_/;

const BY_REST = remedy('use', 'getObjects', '`getObjects`');

export const ADDED_SINCE_START = advice`If it was added after Nautobot started, GraphQL lacks it until a restart: use ${BY_REST} (REST).`;

export const GRAMMAR: Grammar = {
  example: '{ locations { name } }',
  severalOperations: 'The document has several operations.',
  aliasLimit: 'the limit',
  fixesByNode,
  // No argument takes an object, so graphql-js has said all that there is to say.
  fixInValue: () => '',
};

function fixesByNode(schema: GraphQLSchema, document: DocumentNode): Map<ASTNode, Fix> {
  const fixes = new Map<ASTNode, Fix>();
  const types = new TypeInfo(schema);
  const roots = schema.getQueryType()?.getFields() ?? {};
  visit(
    document,
    visitWithTypeInfo(types, {
      Field(node) {
        const key = node.name.value;
        if (!types.getFieldDef()) fixes.set(node, { key, fix: () => fixForField(key, roots) });
      },
      Argument(node) {
        const [key, field] = [node.name.value, types.getFieldDef()];
        if (!field || types.getArgument() || types.getDirective()) return;
        fixes.set(node, { key, fix: () => fixForArgument(key, field.args.length) });
      },
    }),
  );
  return fixes;
}

function fixForField(name: string, roots: object): Text {
  if (INSTANCE_NAME.test(name)) return ADDED_SINCE_START;
  if (name === 'custom_fields') return 'Select `_custom_field_data`, or one field as `cf_KEY`.';
  const list = ['s', 'es'].map((plural) => name.replace(/_list$/, plural)).find((each) => Object.hasOwn(roots, each));
  return list && list !== name ? `The list is \`${list}\`.` : '';
}

function fixForArgument(name: string, argumentCount: number): Text {
  if (argumentCount === 0) return 'This field takes no arguments.';
  if (argumentCount === 1) return 'To find a row by anything but its id, filter the list of that type.';
  if (INSTANCE_NAME.test(name)) return ADDED_SINCE_START;
  if (/^(filters?|where)$/.test(name)) return 'Each condition is an argument, as in `devices(name: "a")`.';
  if (/^(pagination|first|last|skip|take|start|after|page|per_page)$/.test(name))
    return 'Write `limit: 50, offset: 0`.';
  return /^(order|sort)/.test(name) ? "Nautobot's GraphQL cannot sort: use getObjects with `ordering`." : '';
}

/** Advice on a filter with its conditions spelt as arguments. One that no argument can state is left to the typed reads. */
export function asArguments(fix: Text): Text {
  if (typeof fix === 'string') return fix;
  const isPlain = (value: Example): boolean => [value].flat().every((item) => typeof item !== 'object');
  const literal = (value: Example): string => {
    if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
    return typeof value === 'symbol' ? String(value.description) : JSON.stringify(value);
  };
  const spelt = (condition: Condition): string | undefined => {
    const entries = Object.entries(condition);
    if (!entries.every(([key, value]) => /^[a-z_]\w*$/.test(key) && isPlain(value))) return undefined;
    return entries.map(([key, value]) => `${key}: ${literal(value)}`).join(', ');
  };
  const parts = fix.parts.map(
    (part) => (typeof part !== 'string' && 'condition' in part && spelt(part.condition)) || part,
  );
  const isTyped = parts.some((part) => typeof part !== 'string' && 'condition' in part);
  return joined([new Advice(parts), isTyped && advice`That form is for ${BY_REST}, not for GraphQL.`], ' ');
}
