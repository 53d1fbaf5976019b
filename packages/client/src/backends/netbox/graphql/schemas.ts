import type { GraphQLSchema } from 'graphql';
import { schemaSignal, serverSchema, typedSchema } from '../../common/graphql/schemas.js';
import type { Server, Session } from '../session.js';
import { introspect } from './introspect.js';

/** The schema that `server` has: the typed one if they match, else its own. */
export async function schemaOf(context: Session, server: Server, signal?: AbortSignal): Promise<GraphQLSchema> {
  if (server.matchesTypes && context.typedGraphql) return typedSchema(context.typedGraphql);
  return serverSchema(server, introspect).get(context.transport, signal, context.transport.timeout);
}

export async function currentSchema(context: Session, options: unknown): Promise<GraphQLSchema> {
  const signal = schemaSignal(options);
  return schemaOf(context, await context.server(signal), signal);
}
