import { spanOfHost, spanOfPrefix, storedAddress } from '../../../base/address-spans.js';
import { holds, type Interval, lengthOf, meets, merged } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import { hiddenRows } from '../../common/hidden/sight.js';
import {
  SpanSet,
  spanSets,
  subnetSize,
  tableOf,
  usedInSubnet,
  type VrfSpan,
} from '../../common/utilization/address-usage.js';
import { coverOf } from '../../common/utilization/cover.js';
import { entryOf, grouped } from '../../common/utilization/grouped.js';
import { HostSet } from '../../common/utilization/host-set.js';
import { type Reader, readPages, readWhole } from '../../common/utilization/reader.js';
import { linkedId } from '../related/links.js';

export const [PREFIX, ADDRESS, RANGE] = ['ipam.prefix', 'ipam.ipaddress', 'ipam.ipaddressrange'] as const;

/** The most prefixes of one family in a filter. */
const MOST_BLOCKS = 16;
/** Beyond this many namespaces, the filter would fill the URL and leave out little. */
const MOST_NAMESPACES = 30;

export interface Prefix extends VrfSpan {
  readonly id: string;
  readonly display: string;
  /** `container`, `network` or `pool`. */
  readonly type: unknown;
}

/** What the token sees in one prefix. */
export interface Contents {
  readonly used: bigint;
  readonly size: bigint;
  /** The places that count as used. */
  taken(): Interval[];
  /** The ranges in it that Nautobot never lists as free, whether they count as used or not. */
  exclusive(): Interval[];
}

export function prefixOf({ id, prefix, type, namespace }: Row): Prefix {
  const own = { id: String(id), display: String(prefix), type: (type as Row | undefined)?.value };
  return { ...spanOfPrefix(prefix), ...own, vrfId: linkedId(namespace) };
}

export const countsChildren = ({ type }: Prefix): boolean => type !== 'pool';
export const countsAddresses = ({ type }: Prefix): boolean => type !== 'container';

/** Reads what lies in the prefixes, with one read for each type. `areAll` says that there are no other prefixes. */
export async function readContents(
  reader: Reader,
  prefixes: readonly Prefix[],
  areAll = false,
): Promise<(prefix: Prefix) => Contents> {
  const [around, ranges] = await Promise.all([
    areAll ? prefixes : readPrefixes(reader, prefixes),
    readRanges(reader, prefixes),
  ]);
  const hosts = await readHosts(reader, prefixes.filter(countsAddresses), around);
  const children = spanSets(around);
  const utilized = grouped(
    ranges.filter(({ isUtilized }) => isUtilized),
    ({ parent }) => parent,
  );
  const tables = new Map(around.map(({ id, vrfId }) => [id, vrfId]));
  const exclusive = spanSets(
    ranges.filter(({ isExclusive }) => isExclusive).map((range) => ({ ...range, vrfId: tables.get(range.parent) })),
  );

  return (prefix) => {
    // A range counts only towards its own parent.
    const blocks = merged([
      ...(countsChildren(prefix) ? children(prefix).inside(prefix, false) : []),
      ...(utilized.get(prefix.id) ?? []),
    ]);
    const own = (countsAddresses(prefix) && hosts.get(tableOf(prefix))) || new HostSet(prefix.family);
    const usesAnEnd = [prefix.first, prefix.last]
      .map((end) => ({ first: end, last: end }))
      .some((end) => meets(blocks, end) || own.countIn(end) > 0);
    return {
      used: usedInSubnet(prefix, own, new SpanSet(blocks)),
      size: prefix.type === 'network' ? subnetSize(prefix, usesAnEnd) : lengthOf(prefix),
      taken: () => [...blocks, ...own.spansIn(prefix)],
      exclusive: () => exclusive(prefix).inside(prefix, true),
    };
  };
}

function namespacesOf(prefixes: readonly Prefix[]): unknown[] | undefined {
  const ids = [...new Set(prefixes.map(({ vrfId }) => vrfId))];
  return ids.length > MOST_NAMESPACES ? undefined : ids;
}

async function readPrefixes(reader: Reader, places: readonly Prefix[]): Promise<Prefix[]> {
  const where = { within_include: coverOf(places, MOST_BLOCKS), namespace: namespacesOf(places) };
  return (await readWhole(reader, PREFIX, where, ['id', 'prefix', 'namespace'])).map(prefixOf);
}

/** Earlier releases have no ranges. */
async function readRanges(reader: Reader, places: readonly Prefix[]) {
  const fields = ['start_host', 'end_host', 'parent', 'count_as_utilized', 'is_exclusive'];
  const rows = reader.type.model.type(RANGE)
    ? await readWhole(reader, RANGE, { namespace: namespacesOf(places) }, fields)
    : [];
  return rows.map((row) => ({
    ...spanOfHost(row.start_host),
    last: storedAddress(row.end_host).value,
    parent: String(linkedId(row.parent)),
    isUtilized: row.count_as_utilized === true,
    isExclusive: row.is_exclusive === true,
  }));
}

/** The addresses in the places, by table. An address has the namespace of its parent, which is mostly among `known`. */
async function readHosts(
  reader: Reader,
  places: readonly Prefix[],
  known: readonly Prefix[],
): Promise<Map<string, HostSet>> {
  const namespace = namespacesOf(places);
  const only = namespace?.length === 1 ? namespace[0] : undefined;
  const namespaces = new Map<unknown, unknown>(known.map(({ id, vrfId }) => [id, vrfId]));
  const tables = new Map<string, HostSet>();
  /** Gives the rows whose namespace is not known. */
  const add = (rows: readonly Row[]): Row[] =>
    rows.filter((row) => {
      const { family, value } = storedAddress(row.host);
      const vrfId = only ?? namespaces.get(linkedId(row.parent));
      if (vrfId) entryOf(tables, tableOf({ vrfId, family }), () => new HostSet(family)).add(value);
      return !vrfId;
    });

  let strays: Row[] = [];
  const where = { prefix: coverOf(places, MOST_BLOCKS), namespace };
  for await (const rows of readPages(reader, ADDRESS, where, only ? ['host'] : ['host', 'parent']))
    strays = strays.concat(add(rows));
  const id = [...new Set(strays.map(({ parent }) => linkedId(parent)))];
  for (const row of await readWhole(reader, PREFIX, { id }, ['id', 'namespace']))
    namespaces.set(row.id, linkedId(row.namespace));

  for (const { host } of add(strays)) {
    const span = spanOfHost(host);
    const place = places.find((each) => each.family === span.family && holds(each, span));
    if (place) throw hiddenRows(PREFIX, `${host} may lie in ${place.display}, and the token does not see its parent.`);
  }
  return tables;
}
