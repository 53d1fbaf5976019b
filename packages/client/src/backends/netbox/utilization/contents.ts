import { type Span, spanOfPrefix, spanOfRange, storedAddress } from '../../../base/address-spans.js';
import type { Address } from '../../../base/addresses.js';
import type { Row } from '../../../base/records.js';
import type { Holder } from '../related/free-lists.js';
import { idOf, type Where } from '../side-query.js';
import { PrefixSet } from './address-usage.js';
import { coverOf } from './cover.js';
import { entryOf, grouped } from './grouped.js';
import type { Reader } from './reader.js';

/** Addresses in one VRF, or in the global table. */
export interface VrfSpan extends Span {
  readonly vrfId: number | null;
}

export interface StoredRange extends VrfSpan {
  readonly isMarked: boolean;
  readonly isPopulated: boolean;
}

export interface StoredPrefix extends VrfSpan, Holder {
  readonly display: string;
  readonly isMarked: boolean;
}

/** With NetBox's stored counts of the prefixes in it and around it. They take no notice of rights, and can be stale. */
export interface CountedPrefix extends StoredPrefix {
  readonly children: number;
  readonly depth: number;
}

export const PREFIX_FIELDS = ['prefix', 'mark_utilized'];

/** The most prefixes of one family in a `parent` filter. */
const MOST_PARENTS = 16;
/** `within_include` takes one prefix, so each costs a request. */
const MOST_WITHIN = 4;
/** Beyond this many VRFs, the filter would fill the URL and leave out little. */
const MOST_VRFS = 50;

/** Names the routing table and family. Only addresses that share both can be compared. */
export function tableOf({ vrfId, family }: Pick<VrfSpan, 'vrfId' | 'family'>): string {
  return `${vrfId} ${family}`;
}

/** Hands over each address in the places, and perhaps some around them, without keeping its row. */
export async function readAddresses(
  reader: Reader,
  places: readonly VrfSpan[],
  take: (address: Address, table: string) => void,
): Promise<void> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const parent = coverOf(places, MOST_PARENTS);
  for await (const rows of reader.rows('ipam.ipaddress', { parent, ...where }, ['address', ...fields])) {
    for (const row of rows) {
      const address = storedAddress(row.address);
      take(address, tableOf({ vrfId: vrfOf(row), family: address.family }));
    }
  }
}

/** The ranges that lie wholly in the places, and perhaps some around them. */
export async function readRanges(reader: Reader, places: readonly VrfSpan[]): Promise<StoredRange[]> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const conditions = { parent: coverOf(places, MOST_PARENTS), ...where };
  const own = ['start_address', 'end_address', 'mark_utilized', 'mark_populated'];
  return (await reader.all('ipam.iprange', conditions, [...own, ...fields])).map((row) => ({
    ...spanOfRange(row),
    vrfId: vrfOf(row),
    isMarked: row.mark_utilized === true,
    isPopulated: row.mark_populated === true,
  }));
}

/** The prefixes in the places, each in its own VRF. */
export async function readPrefixes(
  reader: Reader,
  places: readonly VrfSpan[],
  vrfs = vrfsOf(places),
): Promise<StoredPrefix[]> {
  return (await prefixRows(reader, places, vrfs)).map((row) => storedPrefix(row, vrfs.vrfOf(row)));
}

/** Those of the prefixes in the places that match `where`. The counts are read apart, since only REST gives them. */
export async function readCounted(
  reader: Reader,
  places: readonly VrfSpan[],
  where: Where,
  vrfs = vrfsOf(places),
): Promise<CountedPrefix[]> {
  const read = { where: { ...vrfs.where, ...where }, fields: [...vrfs.fields, 'children', '_depth'] };
  return (await prefixRows(reader, places, read)).map((row) => ({
    ...storedPrefix(row, vrfs.vrfOf(row)),
    children: Number(row.children),
    depth: Number(row._depth),
  }));
}

/** The stored number of children of each prefix in the places that has any, by id. */
export async function readChildCounts(reader: Reader, places: readonly VrfSpan[]): Promise<Map<unknown, number>> {
  return new Map((await readCounted(reader, places, { children__gt: 0 })).map(({ id, children }) => [id, children]));
}

async function prefixRows(
  reader: Reader,
  spans: readonly Span[],
  { where, fields }: Omit<Vrfs, 'vrfOf'>,
): Promise<Row[]> {
  const reads = coverOf(spans, MOST_WITHIN).map((block) =>
    reader.all('ipam.prefix', { within_include: block, ...where }, [...PREFIX_FIELDS, ...fields]),
  );
  return (await Promise.all(reads)).flat();
}

export function storedPrefix(row: Row, vrfId: number | null): StoredPrefix {
  return {
    ...spanOfPrefix(row.prefix),
    label: 'ipam.prefix',
    id: row.id,
    display: String(row.prefix),
    vrfId,
    isMarked: row.mark_utilized === true,
  };
}

/** Prefixes, sorted into their routing tables. */
export class PrefixSets {
  readonly #byTable: ReadonlyMap<string, VrfSpan[]>;
  readonly #sets = new Map<string, PrefixSet>();

  constructor(prefixes: readonly VrfSpan[]) {
    this.#byTable = grouped(prefixes, tableOf);
  }

  /** Those that share a table and family with the place. */
  of(place: VrfSpan): PrefixSet {
    const table = tableOf(place);
    return entryOf(this.#sets, table, () => new PrefixSet(this.#byTable.get(table) ?? []));
  }
}

/** How a read is narrowed to some VRFs, and how it tells each row's. */
interface Vrfs {
  readonly where: object;
  readonly fields: readonly string[];
  vrfOf(row: Row): number | null;
}

export const ANY_VRF: Vrfs = { where: {}, fields: ['vrf'], vrfOf: ({ vrf }) => idOf(vrf) };

/** With one VRF, the filter tells each row's VRF, and NetBox is spared writing it out. */
function vrfsOf(places: readonly VrfSpan[]): Vrfs {
  const ids = [...new Set(places.map(({ vrfId }) => vrfId))];
  if (ids.length > MOST_VRFS) return ANY_VRF;
  const where = { vrf_id: ids };
  return ids.length === 1 ? { where, fields: [], vrfOf: () => ids[0] ?? null } : { ...ANY_VRF, where };
}
