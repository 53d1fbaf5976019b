import { buildClientSchema, type GraphQLSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql';
import { NetBoxError } from '../../../base/netbox-error.js';
import type { RequestOptions, Transport } from '../../../http/types.js';
import { dataOf } from '../../common/graphql/answer.js';

/** The instance's GraphQL schema. The default introspection query would lose which inputs are oneOf. */
export async function introspect(transport: Transport, options?: RequestOptions): Promise<GraphQLSchema> {
  const query = getIntrospectionQuery({ oneOf: true, inputValueDeprecation: true });
  const data = dataOf(await transport.postGraphql({ query }, { mainBranch: true, ...options }), 'NetBox');
  try {
    return buildClientSchema(data as unknown as IntrospectionQuery, { assumeValid: true });
  } catch (cause) {
    throw new NetBoxError('invalid_schema', `NetBox's GraphQL schema could not be read: ${(cause as Error).message}`, {
      cause,
    });
  }
}
