import { type Interval, lengthOf, merged, totalLength } from '../../../base/intervals.js';
import { type SpanSets, spanSets, subnetSize, tableOf, usedInSubnet } from '../../common/utilization/address-usage.js';
import { addressFigure } from '../../common/utilization/figure.js';
import { entryOf } from '../../common/utilization/grouped.js';
import { HostSet } from '../../common/utilization/host-set.js';
import { sightOf, uncheckable } from '../hidden/rights.js';
import { type Space, spaceOf, spansVrfs } from '../related/space.js';
import { ANY_VRF, PREFIX_FIELDS, readAddresses, readChildCounts, readPrefixes, readRanges } from './contents.js';
import { checkAddresses } from './hidden-addresses.js';
import { checkAggregates, usedWithHidden } from './hidden-prefixes.js';
import { type Measure, type Reader, warnOf } from './reader.js';

/** The addresses that are used of each prefix. */
type Used = Map<Space, bigint>;

/** A container is filled by its child prefixes, and any other prefix by addresses. Both count only their own VRF. */
export const prefixes: Measure = {
  fields: [...PREFIX_FIELDS, 'vrf', 'status', 'is_pool'],
  async figures(rows, reader) {
    const all = rows.map((row) => spaceOf(row));
    const open = all.filter(({ isMarked }) => !isMarked);
    const containers = open.filter(({ isContainer }) => isContainer);
    const subnets = open.filter(({ isContainer }) => !isContainer);
    const children = reader.isUnfiltered ? all : await readChildren(reader, containers, subnets);
    const inContainers = await usedInContainers(reader, containers, children);
    const inSubnets = await usedInSubnets(reader, subnets, children);
    return all.map((prefix) => {
      const size = sizeOf(prefix);
      return addressFigure({ used: inContainers.get(prefix) ?? inSubnets.get(prefix) ?? size, size });
    });
  },
};

/** An aggregate is filled by the prefixes of every VRF, one that equals it included. */
export const aggregates: Measure = {
  fields: ['prefix'],
  async figures(rows, reader) {
    const all = rows.map((row) => spaceOf(row));
    const sets = asGlobal(await readPrefixes(reader, all, ANY_VRF));
    const figures = all.map((one) => addressFigure({ used: sets(one).coveredIn(one, true), size: lengthOf(one) }));
    const unfilled = all.filter((_one, at) => figures[at]?.free !== 0);
    await checkAggregates(reader, unfilled);
    return figures;
  },
};

function sizeOf(prefix: Space): bigint {
  return prefix.isContainer ? lengthOf(prefix) : subnetSize(prefix, prefix.isPool);
}

/** A subnet's children matter only to a warning, and few subnets have any. */
async function readChildren(reader: Reader, containers: readonly Space[], subnets: readonly Space[]): Promise<Space[]> {
  const counts = await readChildCounts(reader, subnets);
  const parents = [...containers, ...subnets.filter(({ id }) => counts.has(id))];
  return readPrefixes(reader, parents, containers.some(spansVrfs) ? ANY_VRF : undefined);
}

function asGlobal(places: readonly Space[]): SpanSets {
  return spanSets(places.map((place) => ({ ...place, vrfId: null })));
}

async function usedInContainers(
  reader: Reader,
  containers: readonly Space[],
  children: readonly Space[],
): Promise<Used> {
  const sets = spanSets(children);
  const seen: Used = new Map(containers.map((one) => [one, sets(one).coveredIn(one, false)]));
  const unfilled = containers.filter((one) => seen.get(one) !== sizeOf(one));
  const used = new Map([...seen, ...(await usedWithHidden(reader, unfilled, sets))]);

  const anyVrf = asGlobal(children);
  const fuller = unfilled.filter((one) => spansVrfs(one) && anyVrf(one).coveredIn(one, false) > (seen.get(one) ?? 0n));
  const why = 'Prefixes in VRFs do not count towards a container in the global table';
  warnOf(reader, fuller, `${why}, so these are fuller than they show`);
  return used;
}

async function usedInSubnets(reader: Reader, subnets: readonly Space[], children: readonly Space[]): Promise<Used> {
  const ranges = await readRanges(reader, subnets);
  const utilized = spanSets(ranges.filter(({ isMarked }) => isMarked));
  const populated = spanSets(ranges.filter(({ isMarked, isPopulated }) => isPopulated && !isMarked));
  const tables = new Map<string, HostSet>();
  const hosts = (subnet: Space): HostSet => entryOf(tables, tableOf(subnet), () => new HostSet(subnet.family));
  for (const subnet of subnets) hosts(subnet);
  await readAddresses(reader, subnets, ({ value }, table) => tables.get(table)?.add(value));
  const used: Used = new Map(subnets.map((one) => [one, usedInSubnet(one, hosts(one), utilized(one))]));

  const unfilled = subnets.filter((one) => (used.get(one) ?? 0n) < sizeOf(one));
  const takenIn = (one: Space): Interval[] => [...hosts(one).spansIn(one), ...utilized(one).inside(one, true)];
  if (unfilled[0] && (await sightOf(reader, 'ipam.iprange')) === 'some')
    throw uncheckable('ipam.iprange', unfilled[0].display);
  await checkAddresses(
    reader,
    unfilled.map((one) => ({ ...one, used: () => takenIn(one), populated: () => populated(one).inside(one, true) })),
  );

  const [all, marked] = [spanSets(children), spanSets(children.filter(({ isMarked }) => isMarked))];
  const fuller = unfilled.filter((one) => {
    if (used.get(one) === 0n && all(one).coveredIn(one, false) === lengthOf(one)) return true;
    const full = marked(one).inside(one, false);
    const taken = full.length > 0 ? merged(takenIn(one)) : [];
    return totalLength(merged([...taken, ...full])) > totalLength(taken);
  });
  warnOf(reader, fuller, 'Child prefixes count only towards a container, so these are fuller than they show');
  return used;
}
