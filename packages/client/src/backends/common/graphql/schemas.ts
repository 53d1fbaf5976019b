import { advice } from '@netbox-ts/catalog';
import { buildSchema, type GraphQLSchema } from 'graphql';
import { checkSignal } from '../../../base/abort.js';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys } from '../../../base/options.js';
import { SharedLoad } from '../../../base/shared-load.js';
import type { Transport } from '../../../http/types.js';
import type { Server } from '../instance.js';

type Introspect = (transport: Transport, options: { signal: AbortSignal }) => Promise<GraphQLSchema>;
type Sdl = () => Promise<string>;

const typed = new WeakMap<Sdl, Promise<GraphQLSchema>>();
const introspected = new WeakMap<object, SharedLoad<GraphQLSchema, Transport>>();

/** The schema that the caller's types came from. */
export function typedSchema(sdl: Sdl): Promise<GraphQLSchema> {
  const schema = typed.get(sdl) ?? sdl().then((text) => buildSchema(text, { assumeValid: true, noLocation: true }));
  typed.set(sdl, schema);
  return schema;
}

/** The server's own schema, which all tokens share. */
export function serverSchema(server: Server, introspect: Introspect): SharedLoad<GraphQLSchema, Transport> {
  const load =
    introspected.get(server.identity) ??
    new SharedLoad((transport, own) => loadSchema(introspect, transport, server, own));
  introspected.set(server.identity, load);
  return load;
}

async function loadSchema(
  introspect: Introspect,
  transport: Transport,
  server: Server,
  signal: AbortSignal,
): Promise<GraphQLSchema> {
  try {
    return await introspect(transport, { signal });
  } catch (cause) {
    if (!(cause instanceof NetBoxError) || cause.code !== 'graphql_error') throw cause;
    const summary = advice`${transport.wire.name} ${server.version} did not give its GraphQL schema, so no query can be checked. ${messageOf(cause)}`;
    throw new NetBoxError('schema_unavailable', summary, { cause });
  }
}

/** The one option of `graphqlSchema`. */
export function schemaSignal(options: unknown): AbortSignal | undefined {
  checkOptionKeys(options, ['signal'], 'graphqlSchema');
  return checkSignal((options as { signal?: unknown } | undefined)?.signal);
}
