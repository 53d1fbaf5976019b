import type { Context } from '../context.js';
import { DEFAULT_LIMITS, withLimits } from './limits.js';
import type { GraphqlLimits, GraphqlMethods, GraphqlOptions } from './types.js';

/** A client's GraphQL methods. graphql-js and the schema load on the first call. */
export function graphqlMethods(
  context: Context,
  settings: { limits?: GraphqlLimits | undefined; redactSecrets?: boolean | undefined },
): GraphqlMethods {
  const limits = withLimits(DEFAULT_LIMITS, settings.limits, 'invalid_config');
  const session = { context, limits, redactSecrets: settings.redactSecrets ?? false };
  let loading: Promise<typeof import('./engine.js')> | undefined;
  const engine = () => (loading ??= import('./engine.js'));
  return {
    async graphql(document: unknown, variables?: unknown, options?: unknown) {
      return (await engine()).query(session, document, variables, options);
    },
    async *iterateGraphql(document: unknown, variables?: unknown, options?: unknown) {
      for await (const page of (await engine()).iterate(session, document, variables, options)) {
        for (const row of page) {
          (options as GraphqlOptions | undefined)?.signal?.throwIfAborted();
          yield row;
        }
      }
    },
    async graphqlSchema(options) {
      return (await engine()).currentSchema(context, options);
    },
  } as GraphqlMethods;
}
