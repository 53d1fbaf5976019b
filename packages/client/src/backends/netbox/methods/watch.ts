import type { Row } from '../../../base/records.js';
import type { Watch } from '../../../methods/types/watch.js';
import { openWatch } from '../../common/watch/open.js';
import { userIdOf } from '../hidden/rights.js';
import type { Session } from '../session.js';
import { LogFollower } from '../watch/follower.js';

export function watch(session: Session, type: unknown, options?: Row): Promise<Watch<Row>> {
  // A test's own rows have no log.
  if (!session.verification) return openWatch(session, type, options);
  return openWatch(session, type, options, {
    follow: (query, checks) => new LogFollower(query, checks),
    user: async (signal) => userIdOf(session.transport, (await session.server(signal)).version, signal),
  });
}
