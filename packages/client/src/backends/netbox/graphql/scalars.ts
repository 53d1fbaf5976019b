/** NetBox's GraphQL scalars as TypeScript types, in the form that graphql-codegen takes. */
export const scalars: Record<string, string | { input: string; output: string }> = {
  ID: { input: 'string | number', output: 'string' },
  BigInt: { input: 'string | number', output: 'number' },
  // The name that BigInt has in the schemas of older releases.
  Union: { input: 'string | number', output: 'number' },
  Date: 'string',
  DateTime: 'string',
  Time: 'string',
  Decimal: 'string',
  UUID: 'string',
  JSON: 'unknown',
};
