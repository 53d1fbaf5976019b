import { type GraphQLSchema, visit } from 'graphql';
import { refusingOverflow } from '../../common/graphql/document/parse.js';
import { validationIssues } from '../../common/graphql/document/validate.js';
import type { Request } from '../../common/graphql/request.js';
import { schemaSignal, serverSchema, typedSchema } from '../../common/graphql/schemas.js';
import type { Server } from '../../common/instance.js';
import type { Session } from '../session.js';
import { GRAMMAR, INSTANCE_NAME } from './grammar.js';
import { introspect } from './introspect.js';

/** A schema that lacks a custom field is loaded again no more often than this. */
const FRESH_FOR = 60_000;

const firstSeen = new WeakMap<GraphQLSchema, number>();

export async function currentSchema(session: Session, options: unknown): Promise<GraphQLSchema> {
  const signal = schemaSignal(options);
  return usualSchema(session, await session.server(signal), signal);
}

/**
 * The schema to check a request against. The types may lack the instance's custom fields and relationships, and a
 * server gains new ones whenever it restarts, so a query that fails on such a name gets the server's schema of now.
 */
export async function schemaFor(
  session: Session,
  server: Server,
  { operation }: Request,
  signal: AbortSignal | undefined,
): Promise<GraphQLSchema> {
  const usual = await usualSchema(session, server, signal);
  const names: string[] = [];
  visit(operation.document, { Name: ({ value }) => void names.push(value) });
  const fits = (schema: GraphQLSchema): boolean =>
    refusingOverflow(() => validationIssues(schema, operation, GRAMMAR)).length === 0;
  if (!names.some((name) => INSTANCE_NAME.test(name)) || fits(usual)) return usual;
  const own = await ownSchema(session, server, signal);
  if (Date.now() - (firstSeen.get(own) as number) < FRESH_FOR || fits(own)) return own;
  serverSchema(server, introspect).forget();
  return ownSchema(session, server, signal);
}

function usualSchema(session: Session, server: Server, signal: AbortSignal | undefined): Promise<GraphQLSchema> {
  const { typedGraphql } = session;
  return server.matchesTypes && typedGraphql ? typedSchema(typedGraphql) : ownSchema(session, server, signal);
}

async function ownSchema({ transport }: Session, server: Server, signal?: AbortSignal): Promise<GraphQLSchema> {
  const schema = await serverSchema(server, introspect).get(transport, signal, transport.schemaTimeout);
  if (!firstSeen.has(schema)) firstSeen.set(schema, Date.now());
  return schema;
}
