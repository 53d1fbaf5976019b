import { joined, type Text } from '@netbox-ts/catalog';
import {
  type ASTNode,
  type DocumentNode,
  type GraphQLField,
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLSchema,
  getNamedType,
  isInputObjectType,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { isRecord } from '../../../../base/records.js';
import type { Fix } from '../../../common/graphql/grammar.js';
import { resolveValue } from '../../../common/graphql/values.js';
import { fixForKey } from './key.js';
import { fixForValue, SHOWN_ITEMS } from './value.js';

type Field = GraphQLField<unknown, unknown>;

/** The working form for each usual mistake, keyed by the node that validation reports. */
export function fixesByNode(schema: GraphQLSchema, document: DocumentNode): Map<ASTNode, Fix> {
  const fixes = new Map<ASTNode, Fix>();
  const types = new TypeInfo(schema);
  const roots = schema.getQueryType()?.getFields() ?? {};
  visit(
    document,
    visitWithTypeInfo(types, {
      Field(node) {
        const key = node.name.value;
        if (types.getFieldDef() || types.getParentType() !== schema.getQueryType()) return;
        const list = [/s$/, /es$/].map((plural) => `${key.replace(plural, '')}_list`).find((name) => roots[name]);
        if (list) fixes.set(node, { key, fix: () => `The list is \`${list}\`.` });
      },
      Argument(node) {
        const [key, field] = [node.name.value, types.getFieldDef()];
        if (field && !types.getArgument()) fixes.set(node, { key, fix: () => fixForArgument(key, field, roots) });
      },
      ObjectField(node) {
        const [key, owner] = [node.name.value, getNamedType(types.getParentInputType())];
        if (!isInputObjectType(owner)) return;
        const type = owner.getFields()[key]?.type;
        if (type)
          fixes.set(node.value, { key, fix: () => fixForValue(key, type, resolveValue(node.value, {}), owner) });
        else fixes.set(node, { key, fix: () => fixForKey(key, owner) });
      },
    }),
  );
  return fixes;
}

function fixForArgument(name: string, field: Field, roots: Readonly<Record<string, Field>>): Text {
  const takes = (argument: string) => field.args.find((each) => each.name === argument);
  if (/^(limit|offset|first|last|skip|take|start|after|page|per_page)$/.test(name)) {
    return takes('pagination') ? 'Write `pagination: {offset: 0, limit: 50}`.' : 'This field takes no pagination.';
  }
  if (/^(order|sort)/.test(name)) return "NetBox's GraphQL cannot sort: use getObjects with `ordering`.";
  const filter = getNamedType(takes('filters')?.type);
  if (isInputObjectType(filter)) return joined(['Conditions go in `filters: {…}`.', fixForKey(name, filter)], ' ');
  return takes('id') && roots[`${field.name}_list`]
    ? `To find one by anything but its id, use \`${field.name}_list(filters: {…})\`.`
    : '';
}

/** The working form for the part of a variable's value at `path`, which did not coerce. */
export function fixInValue(
  key: string,
  type: GraphQLInputType,
  value: unknown,
  [step, ...rest]: readonly (string | number)[],
  owner?: GraphQLInputObjectType,
): Text {
  const named = getNamedType(type);
  if (!isInputObjectType(named) || !isRecord(value))
    return step === undefined ? fixForValue(key, type, value, owner) : '';
  const fields = named.getFields();
  if (step !== undefined)
    return fields[step] ? fixInValue(String(step), fields[step].type, value[step], rest, named) : '';
  const unknown = Object.keys(value).filter((each) => !fields[each]);
  const fixes = unknown.slice(0, SHOWN_ITEMS).map((each) => fixForKey(each, named));
  return joined(fixes, ' ');
}
