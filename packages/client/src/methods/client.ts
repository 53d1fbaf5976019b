import type { Model } from '@netbox-ts/catalog';
import { checkOptionKeys } from '../base/options.js';
import { deepCopy } from '../base/records.js';
import { type StandIn, standIns } from '../execute/stand-in.js';
import type { Transport } from '../http/types.js';
import type { Session } from '../instance/context.js';
import { loadCustomFields } from '../instance/custom-fields.js';
import type { Instance } from '../instance/instance.js';
import type { Routing } from '../instance/routing.js';
import { readStatus } from '../instance/status.js';
import { DEFAULT_LIMITS, withLimits } from '../query/limits.js';
import { graphqlMethods } from './graphql.js';
import { count, findOne, getAll, getById, getObjects, getOne, iterate } from './lists.js';
import { objectTypes } from './object-types.js';
import type { Client } from './types/client.js';
import type { ClientOptions, SignalOption, TypeQuery } from './types/options.js';
import type { SchemaShape } from './types/schema.js';

/** What every token's client of one NetBox shares. */
export interface Shared {
  instance: Instance;
  routing: Routing;
  typed: Model;
  typedGraphql: (() => Promise<string>) | undefined;
  options: Pick<ClientOptions, 'graphql' | 'redactSecrets' | 'limits'>;
  standIn?: StandIn;
}

/** What each client was made from, so that a test client can be made from the same. */
export const sharedOf = new WeakMap<object, Shared>();

type Options = Record<string, never> | undefined;

export function assembleClient<S extends SchemaShape>(shared: Shared, transport: Transport): Client<S> {
  const { instance, typed, typedGraphql, options, standIn } = shared;
  const redactSecrets = options.redactSecrets ?? false;
  const session: Session = {
    transport,
    typed,
    typedGraphql,
    redactSecrets,
    routing: shared.routing,
    limits: withLimits(DEFAULT_LIMITS, options.limits, 'invalid_config'),
    server: instance.serverFor(transport),
    contentTypeIds: async (labels, signal) =>
      standIn ? new Map(labels.map((label) => [label, label])) : instance.contentTypeIds(transport, labels, signal),
    customFields: async ({ signal } = {}) =>
      standIn?.customFields ?? (await loadCustomFields(transport, { signal })).fields,
  };
  if (standIn) standIns.set(session, standIn);
  const client: Record<keyof Client<S>, unknown> = {
    getObjects: (type: string, asked: Options) => getObjects(session, type, asked),
    getById: (type: string, id: number, asked: Options) => getById(session, type, id, asked),
    getOne: (type: string, asked: Options) => getOne(session, type, asked),
    findOne: (type: string, asked: Options) => findOne(session, type, asked),
    count: (type: string, asked: Options) => count(session, type, asked),
    getAll: (type: string, asked: Options) => getAll(session, type, asked),
    iterate: (type: string, asked: Options) => iterate(session, type, asked),
    groupBy: onDemand(({ groupBy }) => groupBy.bind(undefined, session)),
    changelogs: onDemand(({ changelogs }) => changelogs.bind(undefined, session)),
    search: onDemand(({ search }) => search.bind(undefined, session)),
    describe: onDemand(({ describe }) => describe.bind(undefined, session)),
    objectTypes: (query?: TypeQuery) => objectTypes(typed, query),
    utilization: onDemand(({ utilization }) => utilization.bind(undefined, session)),
    getRelated: onDemand(({ relatedMethod }) => relatedMethod(session)),
    async status(asked?: SignalOption) {
      checkOptionKeys(asked, ['signal'], 'status');
      return readStatus(transport, asked);
    },
    ...graphqlMethods(session, options.graphql),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token)),
    close: () => transport.close(),
  };
  sharedOf.set(client, shared);
  return client as Client<S>;
}

/** A method that is loaded on its first call. The caller may reuse its objects meanwhile, so they are copied. */
function onDemand(pick: (loaded: typeof import('./on-demand.js')) => (...given: never[]) => unknown) {
  return async (...given: unknown[]): Promise<unknown> => {
    const copied = deepCopy(given) as never[];
    return pick(await import('./on-demand.js'))(...copied);
  };
}
