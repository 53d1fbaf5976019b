import type { Transport } from '../../http/types.js';
import { methodsOf, onDemand, telling } from '../../methods/client.js';
import { nautobotBackend, type Shared } from './backend.js';
import { graphqlMethods } from './graphql/methods.js';
import type { Session } from './session.js';

/** The engine's methods and Nautobot's own. */
export function assembleClient(
  shared: Shared,
  transport: Transport,
  moreMethods = (_session: Session): object => ({}),
  adapt = (nautobot: Session): Session => nautobot,
): object {
  const session = adapt(nautobotBackend(shared, transport));
  const later = (
    name: 'status' | 'changelogs' | 'changes' | 'watch' | 'topology' | 'impact' | 'utilization' | 'getRelated',
  ) => onDemand(session, async () => (await import('./methods/on-demand.js'))[name]);
  return {
    ...methodsOf(session),
    ...graphqlMethods(session, shared.options.graphql),
    status: later('status'),
    changelogs: telling(session, later('changelogs')),
    changes: later('changes'),
    watch: later('watch'),
    topology: telling(session, later('topology')),
    impact: telling(session, later('impact')),
    utilization: telling(session, later('utilization')),
    getRelated: telling(session, later('getRelated')),
    ...moreMethods(session),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token), moreMethods, adapt),
    close: () => transport.close(),
  };
}
