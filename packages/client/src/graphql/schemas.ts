import { buildSchema, type GraphQLSchema } from 'graphql';
import type { Context, Server } from '../context.js';
import { NetBoxError } from '../errors/netbox-error.js';
import { checkSignal, untilAborted } from '../http/abort.js';
import { checkOptionKeys } from '../rest/options.js';
import { introspect } from './introspect.js';

type Sdl = () => Promise<string>;

const typed = new WeakMap<Sdl, Promise<GraphQLSchema>>();
const introspected = new WeakMap<Server, GraphQLSchema>();
/** By token, so that one token's failure is no other's. */
const underWay = new WeakMap<Context, { server: Server; schema: Promise<GraphQLSchema> }>();

export function schemaFromSdl(sdl: string): GraphQLSchema {
  return buildSchema(sdl, { assumeValid: true, noLocation: true });
}

/** The schema that the caller's types came from. */
export function typedSchema(sdl: Sdl): Promise<GraphQLSchema> {
  const schema = typed.get(sdl) ?? sdl().then(schemaFromSdl);
  typed.set(sdl, schema);
  return schema;
}

/** The schema that `server` has: the typed one if they match, else its own. */
export async function schemaOf(context: Context, server: Server, signal?: AbortSignal): Promise<GraphQLSchema> {
  if (server.matchesTypes && context.typedGraphql) return typedSchema(context.typedGraphql);
  const known = introspected.get(server);
  if (known) return known;
  let load = underWay.get(context);
  if (load?.server !== server) {
    load = { server, schema: loadSchema(context, server).finally(() => underWay.delete(context)) };
    underWay.set(context, load);
  }
  return untilAborted(load.schema, signal);
}

async function loadSchema({ transport }: Context, server: Server): Promise<GraphQLSchema> {
  try {
    const schema = await introspect(transport);
    introspected.set(server, schema);
    return schema;
  } catch (cause) {
    if (!(cause instanceof NetBoxError) || cause.code !== 'graphql_error') throw cause;
    const summary = `NetBox ${server.version} did not give its GraphQL schema, so no query can be checked. ${cause.message}`;
    throw new NetBoxError('schema_unavailable', summary, { cause });
  }
}

export async function currentSchema(context: Context, options: unknown): Promise<GraphQLSchema> {
  checkOptionKeys(options, ['signal'], 'graphqlSchema');
  const signal = checkSignal((options as { signal?: unknown } | undefined)?.signal);
  return schemaOf(context, await context.server(signal), signal);
}
