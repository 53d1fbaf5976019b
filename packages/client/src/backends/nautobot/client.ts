import type { Transport } from '../../http/types.js';
import { methodsOf } from '../../methods/client.js';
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
  return {
    ...methodsOf(session),
    ...graphqlMethods(session, shared.options.graphql),
    ...moreMethods(session),
    withToken: (token: string) => assembleClient(shared, transport.withToken(token), moreMethods, adapt),
    close: () => transport.close(),
  };
}
