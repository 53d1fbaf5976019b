import { checkSignal } from '../../../base/abort.js';
import { checkOptionKeys, integerIssues, refuse } from '../../../base/options.js';
import type { Row } from '../../../base/records.js';
import { executorOf } from '../../../engine/executor.js';
import type { Changes } from '../../../methods/types/watch.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { typeIn } from '../../../query/names.js';
import { serverDigest } from '../../common/digest.js';
import { advance, idsOf, positionNow } from '../feed/advance.js';
import { cursorOf, positionOf } from '../feed/cursor.js';
import { Log } from '../feed/log.js';
import { isInEmptyGap } from '../feed/position.js';
import type { Session } from '../session.js';
import { changelogs } from './changelogs.js';

/** For the gaps of the past, of which only the newest are likely to be filled. */
const REQUESTS_AT_START = 20;

interface Options {
  cursor?: unknown;
  objectType?: unknown;
  fields?: unknown;
  brief?: unknown;
  include?: unknown;
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

export async function changes(session: Session, options: Options = {}): Promise<Changes<Row>> {
  checkOptionKeys(options, ['cursor', 'objectType', 'fields', 'brief', 'include', 'limit', 'signal'], 'changes');
  const { cursor, fields, brief, include, limit } = options;
  const signal = checkSignal(options.signal);
  refuse('This read of changes', integerIssues('limit', limit, 1));
  const labels =
    'objectType' in options && [options.objectType].flat().map((name) => typeIn(session.typed, name).label);
  const ofTypes = labels ? { changed_object_type_id: labels } : {};
  const server = serverDigest(session.transport);
  const from = cursor === undefined || cursor === null ? undefined : positionOf(server, cursor);
  const log = await Log.on(executorOf(session, { signal }));
  const shape = {
    fields: Array.isArray(fields) && fields.length > 0 ? [...fields, 'id'] : fields,
    brief,
    include,
    ordering: 'id',
    signal,
  };
  if (!from) {
    // Wrong fields are refused now, and not when the first change comes.
    await changelogs(session, { ...shape, filters: { id: [] } });
    return {
      changes: [],
      cursor: cursorOf(server, await positionNow(log, REQUESTS_AT_START)),
      hasMore: false,
      warnings: [],
    };
  }

  const beyond = { filters: { ...ofTypes, id__gt: from.last.id }, fields: ['id'], ordering: 'id', signal };
  const cut = limit && (await changelogs(session, { ...beyond, offset: limit - 1, limit: 1 }));
  const upTo = cut && cut.nextOffset !== null ? (cut.results[0]?.id as number) : undefined;
  const step = await advance(log, from, { requests: Infinity, upTo });
  const found: Row[] = [];
  const warnings = new Set<string>();
  for (const ids of idsOf(step)) {
    for (let after = 0, hasNext = true; hasNext; ) {
      const filters = { ...ofTypes, ...ids, id__gt: Math.max(after, Number(ids.id__gt ?? 0)) };
      const page = await changelogs(session, { ...shape, filters, limit: PAGE_SIZE });
      // An entry that has committed since the gaps were found comes with the next call.
      found.push(...page.results.filter(({ id }) => !isInEmptyGap(step.newGaps, id as number)));
      for (const warning of page.warnings) if (!warning.startsWith('limit:')) warnings.add(warning);
      [after, hasNext] = [page.results.at(-1)?.id as number, page.nextOffset !== null];
    }
  }
  if (Array.isArray(fields) && !fields.includes('id')) for (const row of found) delete row.id;
  return {
    changes: found,
    cursor: cursorOf(server, step.position),
    hasMore: upTo !== undefined,
    warnings: [...warnings],
  };
}
