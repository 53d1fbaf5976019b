import { executorOf } from '../../../engine/executor.js';
import type { RelatedList, RelatedOptions } from '../../../methods/types/related.js';
import { relatedBy } from '../../common/related/method.js';
import type { Session } from '../session.js';

export function getRelated(
  session: Session,
  ...asked: [string, number, string, RelatedOptions?]
): Promise<RelatedList> {
  return relatedBy(
    async ({ signal, ...target }, limit) => {
      const server = await session.server(signal);
      return session.related({ ...target, executor: executorOf(session, { signal }), server }, limit);
    },
    session,
    ...asked,
  );
}
