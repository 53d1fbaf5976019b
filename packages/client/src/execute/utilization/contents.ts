import { type Span, spanOfPrefix, spanOfRange, storedAddress } from '../../base/address-spans.js';
import type { Address } from '../../base/addresses.js';
import type { Row } from '../../base/records.js';
import { idOf } from '../side-query.js';
import { coverOf } from './cover.js';
import type { Reader } from './reader.js';

/** Addresses in one VRF, or in the global table. */
export interface Place extends Span {
  readonly vrfId: number | null;
}

/** The most prefixes of one family in a `parent` filter. */
const MOST_PARENTS = 16;
/** `within_include` takes one prefix, so each costs a request. */
const MOST_WITHIN = 4;
/** Beyond this many VRFs, the filter would fill the URL and leave out little. */
const MOST_VRFS = 50;

/** Names the routing table and family. Only addresses that share both can be compared. */
export function tableOf({ vrfId, family }: Pick<Place, 'vrfId' | 'family'>): string {
  return `${vrfId} ${family}`;
}

/** Hands over each address in the places, and perhaps some around them, without keeping its row. */
export async function readAddresses(
  reader: Reader,
  places: readonly Place[],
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

/** The ranges in the places that are marked as utilized. */
export async function readUtilizedRanges(reader: Reader, places: readonly Place[]): Promise<Place[]> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const conditions = { parent: coverOf(places, MOST_PARENTS), mark_utilized: true, ...where };
  const rows = await reader.all('ipam.iprange', conditions, ['start_address', 'end_address', ...fields]);
  return rows.map((row) => ({ ...spanOfRange(row), vrfId: vrfOf(row) }));
}

/** The prefixes in the places, each in its own VRF. */
export async function readPrefixes(reader: Reader, places: readonly Place[]): Promise<Place[]> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const rows = await prefixRows(reader, places, where, fields);
  return rows.map((row) => ({ ...spanOfPrefix(row.prefix), vrfId: vrfOf(row) }));
}

export async function readPrefixesOfAnyVrf(reader: Reader, spans: readonly Span[]): Promise<Span[]> {
  return (await prefixRows(reader, spans, {}, [])).map(({ prefix }) => spanOfPrefix(prefix));
}

async function prefixRows(reader: Reader, spans: readonly Span[], where: object, fields: string[]): Promise<Row[]> {
  const reads = coverOf(spans, MOST_WITHIN).map((block) =>
    reader.all('ipam.prefix', { within_include: block, ...where }, ['prefix', ...fields]),
  );
  return (await Promise.all(reads)).flat();
}

/** With one VRF, the filter tells each row's VRF, and NetBox is spared writing it out. */
function vrfsOf(places: readonly Place[]): { where: object; fields: string[]; vrfOf(row: Row): number | null } {
  const ids = [...new Set(places.map(({ vrfId }) => vrfId))];
  const where = ids.length > MOST_VRFS ? {} : { vrf_id: ids };
  if (ids.length === 1) return { where, fields: [], vrfOf: () => ids[0] ?? null };
  return { where, fields: ['vrf'], vrfOf: ({ vrf }) => idOf(vrf) };
}
