import { eachRow } from '../../../base/records.js';
import type { GraphqlLimits, GraphqlMethods, GraphqlOptions } from '../../../methods/types/graphql.js';
import { DEFAULT_LIMITS, withLimits } from '../graphql/limits.js';
import type { Session } from '../session.js';

/** A client's GraphQL methods. graphql-js and the schema load on the first call. */
export function graphqlMethods(session: Session, given: GraphqlLimits | undefined): GraphqlMethods {
  const limits = withLimits(DEFAULT_LIMITS, given, 'invalid_config');
  let loading: Promise<typeof import('../graphql/engine.js')> | undefined;
  const engine = () => (loading ??= import('../graphql/engine.js'));
  return {
    async graphql(document: unknown, variables?: unknown, options?: unknown) {
      return (await engine()).query(session, limits, document, variables, options);
    },
    async *iterateGraphql(document: unknown, variables?: unknown, options?: unknown) {
      yield* eachRow(
        (await engine()).iterate(session, limits, document, variables, options),
        options as GraphqlOptions,
      );
    },
    async graphqlSchema(options) {
      return (await engine()).currentSchema(session, options);
    },
  } as GraphqlMethods;
}
