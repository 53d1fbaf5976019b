import { scalars } from '@netbox-ts/client/backends/netbox/graphql/scalars';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { buildSchema, type GraphQLSchema } from 'graphql';

/** TypeScript declarations for a GraphQL schema's objects, inputs and enums. */
export async function emitGraphqlTypes(sdl: string): Promise<string> {
  const { typescriptPlugin } = await import('#tools');
  const config = { scalars, defaultScalarType: 'unknown', enumsAsTypes: true, disableDescriptions: true };
  const { prepend = [], content } = await typescriptPlugin(readSdl(sdl), [], { ...config, namingConvention: 'keep' });
  return `${[...prepend, content].join('\n').trim()}\n`;
}

function readSdl(sdl: string): GraphQLSchema {
  try {
    return buildSchema(sdl, { assumeValid: true });
  } catch (error) {
    const line = (error as { locations?: { line: number }[] }).locations?.[0]?.line;
    const place = line === undefined ? '' : ` near "${sdl.split('\n')[line - 1]?.trim()}"`;
    throw new NetBoxError(
      'invalid_schema',
      `Cannot understand the GraphQL schema${place}: ${(error as Error).message}`,
    );
  }
}
