import { advice } from '@netbox-ts/catalog';
import { buildSchema, type GraphQLSchema } from 'graphql';
import { checkSignal } from '../../../base/abort.js';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys } from '../../../base/options.js';
import { SharedLoad } from '../../../base/shared-load.js';
import type { Transport } from '../../../http/types.js';
import type { Server, Session } from '../session.js';
import { introspect } from './introspect.js';

type Sdl = () => Promise<string>;

const typed = new WeakMap<Sdl, Promise<GraphQLSchema>>();
const introspected = new WeakMap<object, SharedLoad<GraphQLSchema, Transport>>();

/** The schema that the caller's types came from. */
export function typedSchema(sdl: Sdl): Promise<GraphQLSchema> {
  const schema = typed.get(sdl) ?? sdl().then((text) => buildSchema(text, { assumeValid: true, noLocation: true }));
  typed.set(sdl, schema);
  return schema;
}

/** The schema that `server` has: the typed one if they match, else its own. */
export async function schemaOf(context: Session, server: Server, signal?: AbortSignal): Promise<GraphQLSchema> {
  if (server.matchesTypes && context.typedGraphql) return typedSchema(context.typedGraphql);
  const load =
    introspected.get(server.identity) ?? new SharedLoad((transport, own) => loadSchema(transport, server, own));
  introspected.set(server.identity, load);
  return load.get(context.transport, signal, context.transport.timeout);
}

async function loadSchema(transport: Transport, server: Server, signal: AbortSignal): Promise<GraphQLSchema> {
  try {
    return await introspect(transport, { signal });
  } catch (cause) {
    if (!(cause instanceof NetBoxError) || cause.code !== 'graphql_error') throw cause;
    const summary = advice`NetBox ${server.version} did not give its GraphQL schema, so no query can be checked. ${messageOf(cause)}`;
    throw new NetBoxError('schema_unavailable', summary, { cause });
  }
}

export async function currentSchema(context: Session, options: unknown): Promise<GraphQLSchema> {
  checkOptionKeys(options, ['signal'], 'graphqlSchema');
  const signal = checkSignal((options as { signal?: unknown } | undefined)?.signal);
  return schemaOf(context, await context.server(signal), signal);
}
