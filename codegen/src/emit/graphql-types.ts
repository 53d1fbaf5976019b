import { scalars } from '@netbox-ts/client/backends/netbox/graphql/scalars';
import { buildSchema } from 'graphql';
import { readSdl } from '../snapshot/sdl.js';

/** TypeScript declarations for a GraphQL schema's objects, inputs and enums. */
export async function emitGraphqlTypes(sdl: string): Promise<string> {
  const { typescriptPlugin } = await import('#tools');
  const config = { scalars, defaultScalarType: 'unknown', enumsAsTypes: true, disableDescriptions: true };
  const schema = readSdl(sdl, (text) => buildSchema(text, { assumeValid: true }));
  const { prepend = [], content } = await typescriptPlugin(schema, [], { ...config, namingConvention: 'keep' });
  return `${[...prepend, content].join('\n').trim()}\n`;
}
