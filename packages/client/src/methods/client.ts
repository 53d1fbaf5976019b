import type { Model } from '@netbox-ts/catalog';
import { loadCustomFields } from '../backends/netbox/instance/custom-fields.js';
import type { Instance } from '../backends/netbox/instance/instance.js';
import { readStatus } from '../backends/netbox/instance/status.js';
import { graphqlMethods } from '../backends/netbox/methods/graphql.js';
import type { Routing } from '../backends/netbox/route/settings.js';
import type { Session } from '../backends/netbox/session.js';
import { checkOptionKeys } from '../base/options.js';
import { deepCopy } from '../base/records.js';
import { warnOnConsole } from '../base/warnings.js';
import { type StandIn, standIns } from '../engine/stand-in.js';
import type { Transport } from '../http/types.js';
import { DEFAULT_LIMITS, withLimits } from '../query/limits.js';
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
  options: Pick<ClientOptions, 'graphql' | 'redactSecrets' | 'limits' | 'onWarning'>;
  standIn?: StandIn;
}

/** What each client was made from, so that a test client can be made from the same. */
export const sharedOf = new WeakMap<object, Shared>();

type Warned = { warnings?: string[] };
type Options = Record<string, never> | undefined;

export function assembleClient<S extends SchemaShape>(shared: Shared, transport: Transport): Client<S> {
  const { instance, typed, typedGraphql, options, standIn } = shared;
  const redactSecrets = options.redactSecrets ?? false;
  const session: Session = {
    transport,
    typed,
    typedGraphql,
    redactSecrets,
    onWarning: options.onWarning ?? warnOnConsole,
    routing: shared.routing,
    limits: withLimits(DEFAULT_LIMITS, options.limits, 'invalid_config'),
    server: instance.serverFor(transport),
    contentTypeIds: async (labels, signal) =>
      standIn ? new Map(labels.map((label) => [label, label])) : instance.contentTypeIds(transport, labels, signal),
    customFields: async ({ signal } = {}) =>
      standIn?.customFields ?? (await loadCustomFields(transport, { signal })).fields,
  };
  if (standIn) standIns.set(session, standIn);
  const graphql = graphqlMethods(session, options.graphql);
  const client: Record<keyof Client<S>, unknown> = {
    getObjects: telling(session, getObjects.bind(undefined, session)),
    getById: (type: string, id: number, asked: Options) => getById(session, type, id, asked),
    getOne: (type: string, asked: Options) => getOne(session, type, asked),
    findOne: (type: string, asked: Options) => findOne(session, type, asked),
    count: (type: string, asked: Options) => count(session, type, asked),
    getAll: (type: string, asked: Options) => getAll(session, type, asked),
    iterate: (type: string, asked: Options) => iterate(session, type, asked),
    groupBy: telling(
      session,
      onDemand(({ groupBy }) => groupBy.bind(undefined, session)),
    ),
    changelogs: telling(
      session,
      onDemand(({ changelogs }) => changelogs.bind(undefined, session)),
    ),
    search: telling(
      session,
      onDemand(({ search }) => search.bind(undefined, session)),
    ),
    describe: onDemand(({ describe }) => describe.bind(undefined, session)),
    objectTypes: (query?: TypeQuery) => objectTypes(typed, query),
    utilization: telling(
      session,
      onDemand(({ utilization }) => utilization.bind(undefined, session)),
    ),
    getRelated: telling(
      session,
      onDemand(({ relatedMethod }) => relatedMethod(session)),
    ),
    async status(asked?: SignalOption) {
      checkOptionKeys(asked, ['signal'], 'status');
      return readStatus(transport, asked);
    },
    ...graphql,
    graphql: telling(session, graphql.graphql),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token)),
    close: () => transport.close(),
  };
  sharedOf.set(client, shared);
  return client as Client<S>;
}

/** Callers seldom look at a result's `warnings`, so the client's `onWarning` is told them too. */
function telling({ onWarning }: Session, method: (...given: never[]) => Promise<unknown>) {
  return async (...given: never[]): Promise<unknown> => {
    const result = (await method(...given)) as Warned & { results: Record<string, Warned> };
    // A search has a page for each type.
    const pages = result.warnings ? [result] : Object.values(result.results);
    for (const warning of new Set(pages.flatMap(({ warnings = [] }) => warnings))) onWarning(warning);
    return result;
  };
}

/** A method that is loaded on its first call. The caller may reuse its objects meanwhile, so they are copied. */
function onDemand(pick: (loaded: typeof import('./on-demand.js')) => (...given: never[]) => unknown) {
  return async (...given: unknown[]): Promise<unknown> => {
    const copied = deepCopy(given) as never[];
    return pick(await import('./on-demand.js'))(...copied);
  };
}
