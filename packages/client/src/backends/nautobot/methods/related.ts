import { executorOf } from '../../../engine/executor.js';
import type { RelatedList, RelatedOptions } from '../../../methods/types/related.js';
import { relatedBy } from '../../common/related/method.js';
import type { Session } from '../session.js';

export function getRelated(
  session: Session,
  ...asked: [string, string, string, RelatedOptions?]
): Promise<RelatedList> {
  return relatedBy(
    ({ signal, ...target }, limit) => session.related({ ...target, executor: executorOf(session, { signal }) }, limit),
    session,
    ...asked,
  );
}
