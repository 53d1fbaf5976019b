import { joined, type Text } from '@netbox-ts/catalog';
import {
  type ASTNode,
  type DocumentNode,
  type GraphQLField,
  type GraphQLSchema,
  getNamedType,
  isInputObjectType,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { resolveValue } from '../values.js';
import { fixForKey } from './key.js';
import { fixForValue } from './value.js';

/** `fix` is a function, so that advice is worked out only for the nodes that are reported. */
type Fix = { key: string; fix: () => Text };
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
  if (/^(order|sort)/.test(name)) return "NetBox's GraphQL cannot sort: sort in code, or use `ordering` in REST.";
  const filter = getNamedType(takes('filters')?.type);
  if (isInputObjectType(filter)) return joined(['Conditions go in `filters: {…}`.', fixForKey(name, filter)], ' ');
  return takes('id') && roots[`${field.name}_list`]
    ? `To find one by anything but its id, use \`${field.name}_list(filters: {…})\`.`
    : '';
}
