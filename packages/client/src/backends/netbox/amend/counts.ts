import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type { Executor } from '../session.js';
import { amendCircuitCounts } from './circuits.js';
import { amendMovedCounts } from './moved-counts.js';
import { recount } from './recount.js';

/** One figure can have several faults. The last step counts anew, so it must not be overtaken. */
export async function amendCounts(call: Executor, query: Query, rows: readonly Row[], aside: Executor): Promise<void> {
  await Promise.all([
    recount(call, query, rows),
    query.type.label === 'dcim.site' && amendCircuitCounts(aside, query, rows),
  ]);
  await amendMovedCounts(call, query, rows, aside);
}
