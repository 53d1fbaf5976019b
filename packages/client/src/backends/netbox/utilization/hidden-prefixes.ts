import { lengthOf, totalLength } from '../../../base/intervals.js';
import { lasting, sampleOf } from '../../common/hidden/lasting.js';
import { type SpanSets, spanSets } from '../../common/utilization/address-usage.js';
import { isConstrained } from '../hidden/counts.js';
import { hiddenRows, sightOf, uncheckable } from '../hidden/rights.js';
import { freeBlocksOf } from '../related/free-lists.js';
import type { Space } from '../related/space.js';
import { ANY_VRF, readChildCounts, readPrefixes, withCounts } from './contents.js';
import { type Reader, readWhole } from './reader.js';

const PREFIX = 'ipam.prefix';

/**
 * What is used of the containers that may have hidden children, by NetBox's own list of free blocks. `children` counts
 * hidden ones too. It is a stored number that can be stale, so it only decides which containers are asked about.
 */
export async function usedWithHidden(
  reader: Reader,
  containers: readonly Space[],
  seen: SpanSets,
): Promise<Map<Space, bigint>> {
  const used = new Map<Space, bigint>();
  const sight = containers.length > 0 ? await sightOf(reader, PREFIX) : 'all';
  if (sight === 'all') return used;
  const ask = (some: readonly Space[]) =>
    Promise.all(
      some.map(async (container) => {
        const covered = await coveredWithHidden(reader, container);
        if (covered !== undefined) used.set(container, covered);
      }),
    );
  const counts = await readChildCounts(reader, containers);
  const missing = (container: Space): number => (counts.get(container.id) ?? 0) - seen(container).countIn(container);
  const stale = containers.filter((container) => missing(container) < 0);
  await ask([...containers.filter((container) => missing(container) > 0), ...sampleOf(stale)]);
  const hasHidden = [...used].some(([container, covered]) => covered > seen(container).coveredIn(container, false));
  if (sight === 'some' || hasHidden) await ask(stale.filter((container) => !used.has(container)));
  return used;
}

async function coveredWithHidden(reader: Reader, prefix: Space): Promise<bigint | undefined> {
  const free = await freeBlocksOf(reader, prefix);
  return free && lengthOf(prefix) - totalLength(free);
}

/**
 * Fails if the token is seen to miss any prefix. An aggregate has no count and no list of free blocks, so nothing tells
 * whether a hidden prefix lies in it.
 */
export async function checkAggregates(reader: Reader, aggregates: readonly Space[]): Promise<void> {
  const [first] = aggregates;
  if (!first || (await sightOf(reader, PREFIX)) === 'all') return;
  const inside = await readPrefixes(reader, aggregates, withCounts(ANY_VRF));
  const seen = spanSets(inside);
  if ((await isConstrained(reader, PREFIX)) || (await hasHiddenChild(reader, inside, seen))) {
    throw uncheckable(PREFIX, first.display);
  }
  const orphan = await withHiddenParent(reader, inside, seen);
  if (!orphan) return;
  throw hiddenRows(
    PREFIX,
    `This utilization may be too low: the depth of ${orphan.display} counts a parent that the token does not see. ` +
      "If there is none, NetBox's command rebuild_prefixes mends the depth.",
  );
}

export async function hasHiddenChild(reader: Reader, prefixes: readonly Space[], seen: SpanSets): Promise<boolean> {
  const short = prefixes.filter((prefix) => Number(prefix.row.children) > seen(prefix).countIn(prefix));
  const found = await lasting(sampleOf(short), async (suspects, inTurn) => {
    const [covered, children] = await inTurn(
      () => Promise.all(suspects.map((prefix) => coveredWithHidden(reader, prefix))),
      async () => spanSets(await readPrefixes(reader, suspects)),
    );
    return suspects.filter((prefix, at) => (covered[at] ?? 0n) > children(prefix).coveredIn(prefix, false));
  });
  return found.length > 0;
}

/** A prefix's `depth` is the number of different prefixes around it in its VRF, which may reach beyond the aggregate. */
async function withHiddenParent(
  reader: Reader,
  prefixes: readonly Space[],
  seen: SpanSets,
): Promise<Space | undefined> {
  const short = prefixes.filter((prefix) => Number(prefix.row._depth) > seen(prefix).depthOf(prefix));
  const found = await lasting(sampleOf(short), async (suspects) => {
    const looks = suspects.map(async (prefix) => {
      // One answer holds the prefix and its parents, so a write cannot come between them.
      const where = { contains: prefix.display, vrf_id: prefix.vrfId };
      const rows = await readWhole(reader, PREFIX, where, ['prefix', '_depth']);
      const depth = Number(rows.find(({ id }) => id === prefix.id)?._depth ?? 0);
      return depth > new Set(rows.map((row) => row.prefix)).size - 1 ? [prefix] : [];
    });
    return (await Promise.all(looks)).flat();
  });
  return found[0];
}
