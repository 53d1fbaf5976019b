import { spanOfPrefix } from '../../../base/address-spans.js';
import { type Interval, lengthOf, merged, totalLength } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import { uncheckable } from '../hidden/error.js';
import { listableIn } from '../related/listable.js';
import { choiceOf, idOf } from '../side-query.js';
import { RangeSet, subnetSize, usedInSubnet } from './address-usage.js';
import {
  ANY_VRF,
  PREFIX_FIELDS,
  PrefixSets,
  readAddresses,
  readChildCounts,
  readPrefixes,
  readRanges,
  type StoredPrefix,
  storedPrefix,
  tableOf,
  type VrfSpan,
} from './contents.js';
import { addressFigure } from './figure.js';
import { entryOf, grouped } from './grouped.js';
import { checkAddresses } from './hidden-addresses.js';
import { checkAggregates, usedWithHidden } from './hidden-prefixes.js';
import { HostSet } from './host-set.js';
import type { Measure, Reader } from './reader.js';
import { namesOf } from './warnings.js';

interface Prefix extends StoredPrefix {
  readonly isContainer: boolean;
  readonly isPool: boolean;
  readonly size: bigint;
}

/** The addresses that are used of each prefix. */
type Used = Map<Prefix, bigint>;

/** A container is filled by its child prefixes, and any other prefix by addresses. Both count only their own VRF. */
export const prefixes: Measure = {
  fields: [...PREFIX_FIELDS, 'vrf', 'status', 'is_pool'],
  async figures(rows, reader) {
    const all = rows.map(prefixOf);
    const open = all.filter(({ isMarked }) => !isMarked);
    const containers = open.filter(({ isContainer }) => isContainer);
    const subnets = open.filter(({ isContainer }) => !isContainer);
    const children = reader.setting.isUnfiltered ? all : await readChildren(reader, containers, subnets);
    const inContainers = await usedInContainers(reader, containers, children);
    const inSubnets = await usedInSubnets(reader, subnets, children);
    return all.map((prefix) => {
      const { size } = prefix;
      return addressFigure({ used: inContainers.get(prefix) ?? inSubnets.get(prefix) ?? size, size });
    });
  },
};

/** An aggregate is filled by the prefixes of every VRF, one that equals it included. */
export const aggregates: Measure = {
  fields: ['prefix'],
  async figures(rows, reader) {
    const all = rows.map(({ prefix }) => ({ ...spanOfPrefix(prefix), vrfId: null, display: String(prefix) }));
    const sets = asGlobal(await readPrefixes(reader, all, ANY_VRF));
    const figures = all.map((one) => addressFigure({ used: sets.of(one).coveredIn(one, true), size: lengthOf(one) }));
    const unfilled = all.filter((_one, at) => figures[at]?.free !== 0);
    await checkAggregates(reader, unfilled);
    return figures;
  },
};

function prefixOf(row: Row): Prefix {
  const prefix = storedPrefix(row, idOf(row.vrf));
  const [isContainer, isPool] = [choiceOf(row.status) === 'container', row.is_pool === true];
  return { ...prefix, isContainer, isPool, size: isContainer ? lengthOf(prefix) : subnetSize(prefix, isPool) };
}

/** NetBox lists the prefixes of every VRF as the children of such a container, but counts none of them as used. */
function spansVrfs({ isContainer, vrfId }: Prefix): boolean {
  return isContainer && vrfId === null;
}

/** A subnet's children matter only to a warning, and few subnets have any. */
async function readChildren(
  reader: Reader,
  containers: readonly Prefix[],
  subnets: readonly Prefix[],
): Promise<StoredPrefix[]> {
  const counts = await readChildCounts(reader, subnets);
  const parents = [...containers, ...subnets.filter(({ id }) => counts.has(id))];
  return readPrefixes(reader, parents, containers.some(spansVrfs) ? ANY_VRF : undefined);
}

function asGlobal(places: readonly VrfSpan[]): PrefixSets {
  return new PrefixSets(places.map((place) => ({ ...place, vrfId: null })));
}

async function usedInContainers(
  reader: Reader,
  containers: readonly Prefix[],
  children: readonly VrfSpan[],
): Promise<Used> {
  const sets = new PrefixSets(children);
  const seen: Used = new Map(containers.map((one) => [one, sets.of(one).coveredIn(one, false)]));
  const unfilled = containers.filter((one) => seen.get(one) !== one.size);
  const used = new Map([...seen, ...(await usedWithHidden(reader, unfilled, sets))]);

  const anyVrf = asGlobal(children);
  const fuller = unfilled.filter(
    (one) => spansVrfs(one) && anyVrf.of(one).coveredIn(one, false) > (seen.get(one) ?? 0n),
  );
  if (fuller.length > 0) {
    reader.setting.warn(
      `Prefixes in VRFs do not count towards a container in the global table, so these are fuller than they show: ${namesOf(fuller)}.`,
    );
  }
  return used;
}

async function usedInSubnets(
  reader: Reader,
  subnets: readonly Prefix[],
  children: readonly StoredPrefix[],
): Promise<Used> {
  const byTable = grouped(await readRanges(reader, subnets), tableOf);
  const tables = new Map<string, { hosts: HostSet; utilized: RangeSet; populated: RangeSet }>();
  const tableFor = (prefix: Prefix) =>
    entryOf(tables, tableOf(prefix), () => {
      const ranges = byTable.get(tableOf(prefix)) ?? [];
      return {
        hosts: new HostSet(prefix.family),
        utilized: new RangeSet(ranges.filter(({ isMarked }) => isMarked)),
        populated: new RangeSet(ranges.filter(({ isMarked, isPopulated }) => isPopulated && !isMarked)),
      };
    });
  for (const subnet of subnets) tableFor(subnet);
  await readAddresses(reader, subnets, ({ value }, table) => tables.get(table)?.hosts.add(value));
  const used: Used = new Map(
    subnets.map((one) => [one, usedInSubnet(one, tableFor(one).hosts, tableFor(one).utilized)]),
  );

  const unfilled = subnets.filter((one) => (used.get(one) ?? 0n) < one.size);
  const takenIn = (one: Prefix): Interval[] => [
    ...tableFor(one).hosts.spansIn(one),
    ...tableFor(one).utilized.inside(one),
  ];
  if (unfilled[0] && (await reader.sight('ipam.iprange')) === 'some')
    throw uncheckable('ipam.iprange', unfilled[0].display);
  await checkAddresses(
    reader,
    unfilled.map((one) => ({
      ...one,
      listable: listableIn(one, one.isPool),
      used: () => takenIn(one),
      populated: () => tableFor(one).populated.inside(one),
    })),
  );

  const [all, marked] = [new PrefixSets(children), new PrefixSets(children.filter(({ isMarked }) => isMarked))];
  const fuller = unfilled.filter((one) => {
    if (used.get(one) === 0n && all.of(one).coveredIn(one, false) === lengthOf(one)) return true;
    const full = marked.of(one).inside(one);
    const taken = full.length > 0 ? merged(takenIn(one)) : [];
    return totalLength(merged([...taken, ...full])) > totalLength(taken);
  });
  if (fuller.length > 0) {
    reader.setting.warn(
      `Child prefixes count only towards a container, so these are fuller than they show: ${namesOf(fuller)}.`,
    );
  }
  return used;
}
