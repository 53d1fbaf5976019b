import type { TypeModel } from '@netbox-ts/catalog';
import { prefixAround, type Span, spanOfPrefix } from '../../../base/address-spans.js';
import { holds, merged, outerFirst } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import { bare, type Query } from '../../../query/query.js';
import { spanSets } from '../../common/utilization/address-usage.js';
import { spaceOf } from '../related/space.js';
import type { Executor } from '../session.js';
import { idOf, orIfFails, sideQuery, type Where } from '../side-query.js';
import { rowNames } from './warnings.js';

/*
 * NetBox stores `_depth` and `children` when a prefix is written, and two writes at once each miss the other. Both
 * figures count prefixes of the same VRF: the distinct ones around a prefix, and all those inside it.
 */

type Figures = { _depth: number; children: number };
type Counter = (row: Row) => Figures | undefined;

/** Up to so many rows are each counted by NetBox, which takes two requests however much they hold. */
const FEW_ROWS = 3;
/** More rows are checked against the prefixes around them, unless those are more than both of these allow. */
const MOST_READ = 5000;
const MOST_READ_PER_ROW = 20;

const FIX =
  'The filters depth and children go by the same figures. An administrator mends them with manage.py rebuild_prefixes.';

/** The blocks that a call has read, for its later pages. */
const blocksRead = new WeakMap<Executor, { block: Span; counter: Promise<Counter | undefined> }[]>();

/** Warns of stale figures. Unless the caller named one of them, the rows are only checked against each other. */
export async function checkPrefixTree(
  call: Executor,
  query: Query,
  all: readonly Row[],
  aside: Executor,
): Promise<void> {
  const { type, fields, omits } = query;
  const rows = all.filter((row) => 'prefix' in row && 'vrf' in row);
  const counted = fields && !omits ? await orIfFails(sideCounter(call, aside, type, rows), undefined) : undefined;
  const among = counterOf(rows);
  const figures = rows.map((row) => {
    const whole = counted?.(row);
    return { row, isWhole: whole !== undefined, ...(whole ?? (among(row) as Figures)) };
  });
  for (const name of ['_depth', 'children'] as const) {
    if (fields && !fields.includes(name)) continue;
    const warn = (found: typeof figures, says: string): void => {
      const [first] = found;
      if (!first) return;
      const stale = found.map(({ row }) => row);
      const example = `${first.row.prefix} has ${first.row[name]}, and ${first[name]} were counted`;
      call.warn(`${name}: NetBox's stored figure for ${rowNames(type, stale)} ${says}: ${example}. ${FIX}`);
    };
    const tooLow = figures.filter((each) => each[name] > Number(each.row[name]));
    const tooHigh = figures.filter((each) => each.isWhole && each[name] < Number(each.row[name]));
    warn(tooLow, 'is too low');
    warn(tooHigh, 'is too high, unless the token may not view some prefixes');
  }
}

/** Counts among these prefixes, for any one of them. */
function counterOf(prefixes: readonly Row[]): Counter {
  const byId = new Map(prefixes.map((row) => [row.id, spaceOf(row)]));
  const sets = spanSets([...byId.values()]);
  return ({ id }) => {
    const own = byId.get(id);
    return own && { _depth: sets(own).depthOf(own), children: sets(own).countIn(own) };
  };
}

async function sideCounter(
  call: Executor,
  executor: Executor,
  type: TypeModel,
  rows: readonly Row[],
): Promise<Counter> {
  if (rows.length <= FEW_ROWS) {
    const figures = await Promise.all(rows.map((row) => countOne(executor, type, row)));
    return (row) => figures[rows.indexOf(row)];
  }
  const known = blocksRead.get(call) ?? [];
  blocksRead.set(call, known);
  const most = Math.max(MOST_READ, rows.length * MOST_READ_PER_ROW);
  const counters = await Promise.all(
    blocksAround(rows).map((block) => {
      const earlier = known.find((each) => each.block.family === block.family && holds(each.block, block));
      if (earlier) return earlier.counter;
      const counter = countBlock(executor, type, prefixAround(block), most);
      known.push({ block, counter });
      return counter;
    }),
  );
  return (row) => counters.map((counter) => counter?.(row)).find(Boolean);
}

/** For each family, the smallest prefix that holds all the rows. */
function blocksAround(rows: readonly Row[]): Span[] {
  const spans = rows.map(({ prefix }) => spanOfPrefix(prefix)).sort(outerFirst);
  return [4, 6].flatMap((family) => {
    const own = spans.filter((span) => span.family === family);
    const { last = 0n } = merged(own).at(-1) ?? {};
    return own[0] ? spanOfPrefix(prefixAround({ ...own[0], last })) : [];
  });
}

async function countOne(executor: Executor, type: TypeModel, { prefix, vrf }: Row): Promise<Figures> {
  const vrf_id = idOf(vrf);
  const [around, children] = await Promise.all([
    executor.all(prefixes(type, { contains: prefix, vrf_id })),
    executor.count(prefixes(type, { within: prefix, vrf_id })),
  ]);
  return { _depth: new Set(around.map((row) => row.prefix).filter((each) => each !== prefix)).size, children };
}

async function countBlock(
  executor: Executor,
  type: TypeModel,
  block: string,
  most: number,
): Promise<Counter | undefined> {
  const inside = prefixes(type, { within: block });
  if ((await executor.count(inside)) > most) return undefined;
  // `contains` takes in the block itself.
  const found = await Promise.all([executor.all(inside), executor.all(prefixes(type, { contains: block }))]);
  return counterOf(found.flat());
}

function prefixes({ model, label }: TypeModel, where: Where): Query {
  return bare(sideQuery(model, label, where, []), ['id', 'prefix', 'vrf']);
}
