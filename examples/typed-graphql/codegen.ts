// In this folder: npx graphql-codegen && npx tsx main.ts
import { graphqlSource } from 'netbox-ts';
import { graphqlCodegenConfig } from 'netbox-ts/graphql-codegen';

export default graphqlCodegenConfig({ source: graphqlSource, documents: '*.graphql', out: 'generated/operations.ts' });
