import type { GraphqlLimits, GraphqlMethods } from '../../../methods/types/graphql.js';
import { methodsOn } from '../../common/graphql/methods.js';
import type { Session } from '../session.js';

export function graphqlMethods(session: Session, limits: GraphqlLimits | undefined): GraphqlMethods {
  return methodsOn(session, limits, () => import('./engine.js'));
}
