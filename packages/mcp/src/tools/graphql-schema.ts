import { PRODUCT } from 'netbox-ts/live';
import { text } from './arguments.js';
import { defineTool } from './tool.js';

const LONGEST_NAME = 200;

export const graphqlSchema = defineTool({
  name: 'netbox_graphql_schema',
  description: "One GraphQL type's fields and filters, or an enum's values. Without type: the query roots.",
  arguments: { type: text(PRODUCT.hints.graphqlTypes) },
  whenTooLarge: 'Ask the operator to raise MAX_RESPONSE_KB.',
  async run({ type }, { netbox, signal }) {
    // graphql-js loads on first use, so that it does not slow the start.
    const { describeGraphqlType, describeRoots } = await import('../shape/graphql-schema.js');
    const schema = await netbox.graphqlSchema({ signal });
    if (type === undefined) return describeRoots(schema);
    // The client knows both spellings of an object type, and refuses a wrong app, which could name another model.
    const name = type.includes('.') ? (await netbox.describe(type, { signal })).objectType : type;
    return describeGraphqlType(schema, name.slice(0, LONGEST_NAME));
  },
});
