import { spanOfPrefix } from '../../base/address-spans.js';
import { lengthOf } from '../../base/intervals.js';
import type { Row } from '../../base/records.js';
import { choiceOf, idOf } from '../side-query.js';
import { PrefixSet, RangeSet, subnetSize, usedInSubnet } from './address-usage.js';
import {
  type Place,
  readAddresses,
  readPrefixes,
  readPrefixesOfAnyVrf,
  readUtilizedRanges,
  tableOf,
} from './contents.js';
import { addressFigure } from './figure.js';
import { entryOf, grouped } from './grouped.js';
import { HostSet } from './host-set.js';
import type { Measure, Reader } from './reader.js';

interface Prefix extends Place {
  readonly isContainer: boolean;
  readonly isMarked: boolean;
  readonly size: bigint;
}

type CountUsed = (prefix: Prefix) => bigint;

/** A container is filled by its child prefixes, and any other prefix by addresses. Both count only their own VRF. */
export const prefixes: Measure = {
  fields: ['prefix', 'vrf', 'status', 'is_pool', 'mark_utilized'],
  async figures(rows, reader) {
    const all = rows.map(prefixOf);
    const open = all.filter(({ isMarked }) => !isMarked);
    const containers = open.filter(({ isContainer }) => isContainer);
    const subnets = open.filter(({ isContainer }) => !isContainer);
    const inContainer = containerCounter(reader.setting.isUnfiltered ? all : await readPrefixes(reader, containers));
    const inSubnet = await subnetCounter(reader, subnets);
    return all.map((prefix) => {
      const { isMarked, isContainer, size } = prefix;
      return addressFigure({ used: isMarked ? size : (isContainer ? inContainer : inSubnet)(prefix), size });
    });
  },
};

/** An aggregate is filled by the prefixes of every VRF, one that equals it included. */
export const aggregates: Measure = {
  fields: ['prefix'],
  async figures(rows, reader) {
    const spans = rows.map(({ prefix }) => spanOfPrefix(prefix));
    const byFamily = grouped(await readPrefixesOfAnyVrf(reader, spans), ({ family }) => family);
    const sets = { 4: new PrefixSet(byFamily.get(4) ?? []), 6: new PrefixSet(byFamily.get(6) ?? []) };
    return spans.map((span) => addressFigure({ used: sets[span.family].coveredIn(span, true), size: lengthOf(span) }));
  },
};

function prefixOf(row: Row): Prefix {
  const span = spanOfPrefix(row.prefix);
  const isContainer = choiceOf(row.status) === 'container';
  const size = isContainer ? lengthOf(span) : subnetSize(span, row.is_pool === true);
  return { ...span, vrfId: idOf(row.vrf), isContainer, isMarked: row.mark_utilized === true, size };
}

function containerCounter(children: readonly Place[]): CountUsed {
  const byTable = grouped(children, tableOf);
  const sets = new Map<string, PrefixSet>();
  return (prefix) => {
    const table = tableOf(prefix);
    return entryOf(sets, table, () => new PrefixSet(byTable.get(table) ?? [])).coveredIn(prefix, false);
  };
}

async function subnetCounter(reader: Reader, subnets: readonly Prefix[]): Promise<CountUsed> {
  const byTable = grouped(await readUtilizedRanges(reader, subnets), tableOf);
  const tables = new Map<string, { hosts: HostSet; utilized: RangeSet }>();
  const tableFor = (prefix: Prefix) =>
    entryOf(tables, tableOf(prefix), () => ({
      hosts: new HostSet(prefix.family),
      utilized: new RangeSet(byTable.get(tableOf(prefix)) ?? []),
    }));
  for (const subnet of subnets) tableFor(subnet);
  await readAddresses(reader, subnets, ({ value }, table) => tables.get(table)?.hosts.add(value));
  return (prefix) => {
    const { hosts, utilized } = tableFor(prefix);
    return usedInSubnet(prefix, hosts, utilized);
  };
}
