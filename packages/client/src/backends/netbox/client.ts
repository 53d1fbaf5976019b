import { checkOptionKeys } from '../../base/options.js';
import type { Transport } from '../../http/types.js';
import { methodsOf, onDemand, telling } from '../../methods/client.js';
import type { Client } from '../../methods/types/client.js';
import type { SignalOption } from '../../methods/types/options.js';
import type { SchemaShape } from '../../methods/types/schema.js';
import { netboxBackend, type Shared } from './backend.js';
import { readStatus } from './instance/status.js';
import { graphqlMethods } from './methods/graphql.js';
import type { Session } from './session.js';

/** The engine's methods and NetBox's own. `adapt` can put another back end in the place of the server. */
export function assembleClient<S extends SchemaShape>(
  shared: Shared,
  transport: Transport,
  adapt = (netbox: Session): Session => netbox,
  moreMethods = (_session: Session): object => ({}),
): Client<S> {
  const session = adapt(netboxBackend(shared, transport));
  const later = (name: 'changelogs' | 'utilization' | 'getRelated'): unknown =>
    telling(
      session,
      onDemand(session, async () => (await import('./on-demand.js'))[name]),
    );
  const graphql = graphqlMethods(session, shared.options.graphql);
  const client: Record<keyof Client<S>, unknown> = {
    ...methodsOf(session),
    changelogs: later('changelogs'),
    changes: telling(
      session,
      onDemand(session, async () => (await import('./following.js')).changes),
    ),
    watch: onDemand(session, async () => (await import('./following.js')).watch),
    topology: telling(
      session,
      onDemand(session, async () => (await import('./cabling/methods.js')).topology),
    ),
    impact: telling(
      session,
      onDemand(session, async () => (await import('./cabling/methods.js')).impact),
    ),
    utilization: later('utilization'),
    getRelated: later('getRelated'),
    async status(asked?: SignalOption) {
      checkOptionKeys(asked, ['signal'], 'status');
      return readStatus(transport, asked);
    },
    ...graphql,
    ...moreMethods(session),
    graphql: telling(session, graphql.graphql),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token), adapt, moreMethods),
    close: () => transport.close(),
  };
  return client as Client<S>;
}
