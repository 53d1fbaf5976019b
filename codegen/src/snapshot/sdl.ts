import { type GraphQLSchema, lexicographicSortSchema, parse, print, printSchema, visit } from 'graphql';

/** The schema in a fixed order and without its prose. */
export function printSdl(schema: GraphQLSchema): string {
  const document = parse(printSchema(lexicographicSortSchema(schema)), { noLocation: true });
  return `${print(visit(document, { StringValue: (_node, key) => (key === 'description' ? null : undefined) }))}\n`;
}
