import type { GraphQLSchema } from 'graphql';
import { eachRow, type Row } from '../../../base/records.js';
import type { GraphqlLimits, GraphqlMethods, GraphqlOptions, GraphqlResult } from '../../../methods/types/graphql.js';
import { DEFAULT_LIMITS, type Limits, withLimits } from './limits.js';

type Call<Session> = [session: Session, base: Limits, document: unknown, variables: unknown, options: unknown];

/** How one product runs a caller's queries. */
interface Engine<Session> {
  query(...call: Call<Session>): Promise<GraphqlResult>;
  iterate(...call: Call<Session>): AsyncGenerator<Row[]>;
  currentSchema(session: Session, options: unknown): Promise<GraphQLSchema>;
}

/** A client's GraphQL methods. The engine, and graphql-js with it, loads on the first call. */
export function methodsOn<Session>(
  session: Session,
  given: GraphqlLimits | undefined,
  load: () => Promise<Engine<Session>>,
): GraphqlMethods {
  const limits = withLimits(DEFAULT_LIMITS, given, 'invalid_config');
  let loading: Promise<Engine<Session>> | undefined;
  const engine = () => (loading ??= load());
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
