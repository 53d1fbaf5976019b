// The generator's heavy libraries. The build bundles this module apart, so that they stay out of a user's install
// (openapi-typescript would force its TypeScript on it) and load only when code is generated.
export { plugin as typescriptPlugin } from '@graphql-codegen/typescript';
export { astToString, transformSchemaObject } from 'openapi-typescript';
