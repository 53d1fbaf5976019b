import type { Product } from 'netbox-ts/live';
import { fullDescription, shortDescription } from '../shape/description.js';
import { flag, text } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

const LONGEST_NAME = 200;

export function describe(product: Product): Tool {
  return defineTool(product, {
    name: 'describe',
    description: "One type's fields, relations, filters and choices. Without object_type: every type.",
    arguments: { object_type: text(), detail: flag('Also suffixes, notes and long lists of choices') },
    whenTooLarge: 'Ask the operator to raise MAX_RESPONSE_KB.',
    async run({ object_type, detail }, { netbox, signal }) {
      if (object_type === undefined) return { object_types: netbox.objectTypes() };
      return (detail ? fullDescription : shortDescription)(await netbox.describe(object_type, { signal }), product);
    },
  });
}

export function graphqlSchema(product: Product): Tool {
  return defineTool(product, {
    name: 'graphql_schema',
    description: "One GraphQL type's fields and filters, or an enum's values. Without type: the query roots.",
    arguments: { type: text(product.hints.graphqlTypes) },
    whenTooLarge: 'Ask the operator to raise MAX_RESPONSE_KB.',
    async run({ type }, { netbox, signal }) {
      // graphql-js loads on first use, so that it does not slow the start.
      const { describeGraphqlType, describeRoots } = await import('../shape/graphql-schema.js');
      const schema = await netbox.graphqlSchema({ signal });
      if (type === undefined) return describeRoots(schema);
      // The client knows both spellings of an object type, and refuses a wrong app, which could name another model.
      const name = type.includes('.') ? (await netbox.describe(type, { signal })).objectType : type;
      return describeGraphqlType(schema, name.slice(0, LONGEST_NAME), product);
    },
  });
}
