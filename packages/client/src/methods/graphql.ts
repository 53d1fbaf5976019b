import { eachRow } from '../base/records.js';
import type { Context } from '../instance/context.js';
import { DEFAULT_LIMITS, withLimits } from '../sources/graphql/limits.js';
import type { GraphqlLimits, GraphqlMethods, GraphqlOptions } from '../sources/graphql/types.js';

/** A client's GraphQL methods. graphql-js and the schema load on the first call. */
export function graphqlMethods(
  context: Context,
  settings: { limits?: GraphqlLimits | undefined; redactSecrets?: boolean | undefined },
): GraphqlMethods {
  const limits = withLimits(DEFAULT_LIMITS, settings.limits, 'invalid_config');
  const session = { context, limits, redactSecrets: settings.redactSecrets ?? false };
  let loading: Promise<typeof import('../sources/graphql/engine.js')> | undefined;
  const engine = () => (loading ??= import('../sources/graphql/engine.js'));
  return {
    async graphql(document: unknown, variables?: unknown, options?: unknown) {
      return (await engine()).query(session, document, variables, options);
    },
    async *iterateGraphql(document: unknown, variables?: unknown, options?: unknown) {
      yield* eachRow((await engine()).iterate(session, document, variables, options), options as GraphqlOptions);
    },
    async graphqlSchema(options) {
      return (await engine()).currentSchema(context, options);
    },
  } as GraphqlMethods;
}
