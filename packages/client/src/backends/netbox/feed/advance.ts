import { inRange, type VersionRange } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { startAgain } from './cursor.js';
import type { Log } from './log.js';
import { fewGaps, type Gap, gapsAround, type Landmark, missingIn, type Position, sizeOf } from './position.js';

const HOUR = 3_600_000;
/** NetBox keeps its log for whole days, so nothing younger than this has been pruned. */
const DAY = 24 * HOUR;
/** From here on a setting can make the pruning spare each object's creation and last update. */
const PRUNES_SOME: VersionRange = { since: '4.6' };
/** Gaps up to this size are asked for by their ids, all together. */
const SMALL_GAP = 100;

/** The way from one position to the next. */
export interface Step {
  readonly position: Position;
  /** The new entries have ids above this one, up to the position's last, and outside its empty gaps. */
  readonly after: number;
  /** Entries below those, whose transactions have committed since. */
  readonly late: readonly number[];
  readonly newGaps: readonly Gap[];
}

export interface Effort {
  /** How many requests may go into finding the gaps exactly. */
  readonly requests: number;
  /** Stops at this entry, and not at the newest. */
  readonly upTo?: number | undefined;
}

/** The position of now. A transaction that is under way may have taken ids already, so the gaps of the past count too. */
export async function positionNow(log: Log, requests: number): Promise<Position> {
  const at = thisHour();
  const [{ entry: last, count: total }, { entry: oldest }] = await Promise.all([log.first('-id'), log.first('id')]);
  const used = { from: oldest.id, to: last.id };
  const gaps = last.id === 0 || total === sizeOf(used) ? [] : await log.survey(used, requests);
  return { last, total, at, gaps: fewGaps([...gapsAround({ from: 1, to: oldest.id - 1 }, []), ...gaps]) };
}

/** Finds which entries are new, without reading them. It takes one request where there are none. */
export async function advance(log: Log, from: Position, { requests, upTo }: Effort): Promise<Step> {
  const at = upTo === undefined ? thisHour() : from.at;
  const after = from.last.id;
  const { entry, count } = await log.first('-id', upTo === undefined ? {} : { id__lte: upTo });
  if (isSame(entry, from.last) && count === from.total && (after > 0 || !isOld(from.at)))
    return { position: { ...from, at }, after, late: [], newGaps: [] };

  const last = entry.id > after ? entry : from.last;
  const fresh = { from: after + 1, to: last.id };
  const below = await log.first('-id', { id__lte: after });
  // A count of many entries is slow, and mostly these two tell that every new id has one.
  const isFull = below.count === from.total && count - below.count === sizeOf(fresh);
  const newGaps = isFull ? [] : await log.survey(fresh, requests);
  await checkNothingLost(log, from, below, { hasNew: last.id > after, newGaps });
  const { gaps, late } =
    below.count === from.total ? { gaps: from.gaps, late: [] } : await lookIntoGaps(log, from.gaps);
  const total = below.count + sizeOf(fresh) - missingIn(newGaps);
  return { position: { last, total, at, gaps: fewGaps([...gaps, ...newGaps]) }, after, late, newGaps };
}

/** The most entries that a step can have. */
export function entriesIn({ position, after, late }: Step): number {
  return position.last.id - after + late.length;
}

/** The conditions on the log's ids that the entries of a step meet, among others. */
export function idsOf({ position, after, late }: Step): Row[] {
  const { id } = position.last;
  return [...(late.length > 0 ? [{ id: late }] : []), ...(id > after ? [{ id__gt: after, id__lte: id }] : [])];
}

/** Fails if the log is another one, or if entries that came after the position may have been pruned. */
async function checkNothingLost(
  log: Log,
  { last, total, at }: Position,
  below: { entry: Landmark; count: number },
  { hasNew, newGaps }: { hasNew: boolean; newGaps: readonly Gap[] },
): Promise<void> {
  const tooOld = startAgain('It is older than the change log, which has been pruned since.');
  if (below.count > 0 && !isSame(below.entry, last))
    throw startAgain(
      'The change log no longer has its entry: the database has been restored or replaced, or the log pruned.',
    );
  if (below.count === 0) {
    // Pruning goes by time, so it takes the last entry of a quiet NetBox without any loss.
    const followsOn = hasNew && newGaps[0]?.from !== last.id + 1;
    const wasQuiet = !isOld(at) && (last.id === 0 || (isOld(last.time) && !hasNew));
    if (!followsOn && !wasQuiet) throw tooOld;
    return;
  }
  const mayBeThinned = isOld(last.time) && inRange(log.type.model.version, PRUNES_SOME);
  const signs = [isOld(at), below.count < total, newGaps.length > 0].filter(Boolean);
  // No pruning spares a deletion, so an earlier one shows that none has come this far.
  if (mayBeThinned && signs.length > 1 && (await log.first('id', { id__lte: last.id, action: 'delete' })).count === 0)
    throw tooOld;
}

async function lookIntoGaps(log: Log, before: readonly Gap[]): Promise<{ gaps: Gap[]; late: number[] }> {
  const empty = before.filter(({ present }) => present === 0);
  const small = empty.filter((gap) => sizeOf(gap) <= SMALL_GAP);
  const ids = small.flatMap((gap) => Array.from({ length: sizeOf(gap) }, (_, at) => gap.from + at));
  const asked = [ids, ...empty.filter((gap) => !small.includes(gap))];
  const late = (await Promise.all(asked.map((each) => log.present(each)))).flat().sort((a, b) => a - b);
  const gaps = before.map(async (gap) => {
    if (gap.present === 0) return gapsAround(gap, late);
    const present = await log.count(gap);
    if (present > gap.present)
      throw startAgain('A transaction has committed so late that its entries cannot be told from older ones.');
    return [{ ...gap, present }];
  });
  return { gaps: (await Promise.all(gaps)).flat(), late };
}

function isSame(a: Landmark, b: Landmark): boolean {
  return a.id === b.id && a.time === b.time && a.request === b.request;
}

function isOld(time: number): boolean {
  return Date.now() - time >= DAY;
}

/** Rounding keeps a cursor the same from one quiet poll to the next. */
function thisHour(): number {
  return Math.floor(Date.now() / HOUR) * HOUR;
}
