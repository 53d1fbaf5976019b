import { storedAddress } from '../../../base/address-spans.js';
import type { Address } from '../../../base/addresses.js';
import type { Row } from '../../../base/records.js';
import { tableOf, type VrfSpan } from '../../common/utilization/address-usage.js';
import { coverOf } from '../../common/utilization/cover.js';
import { type Space, spaceOf } from '../related/space.js';
import { idOf, type Where } from '../side-query.js';
import { type Reader, readPages, readWhole } from './reader.js';

export const PREFIX_FIELDS = ['prefix', 'mark_utilized'];
export const RANGE_FIELDS = ['start_address', 'end_address', 'mark_utilized', 'mark_populated'];

/** The most prefixes of one family in a `parent` filter. */
const MOST_PARENTS = 16;
/** `within_include` takes one prefix, so each costs a request. */
const MOST_WITHIN = 4;
/** Beyond this many VRFs, the filter would fill the URL and leave out little. */
const MOST_VRFS = 50;

/** Hands over each address in the places, and perhaps some around them, without keeping its row. */
export async function readAddresses(
  reader: Reader,
  places: readonly VrfSpan[],
  take: (address: Address, table: string) => void,
): Promise<void> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const parent = coverOf(places, MOST_PARENTS);
  for await (const rows of readPages(reader, 'ipam.ipaddress', { parent, ...where }, ['address', ...fields])) {
    for (const row of rows) {
      const address = storedAddress(row.address);
      take(address, tableOf({ vrfId: vrfOf(row), family: address.family }));
    }
  }
}

/** The ranges that lie wholly in the places, and perhaps some around them. */
export async function readRanges(reader: Reader, places: readonly VrfSpan[]): Promise<Space[]> {
  const { where, fields, vrfOf } = vrfsOf(places);
  const conditions = { parent: coverOf(places, MOST_PARENTS), ...where };
  const rows = await readWhole(reader, 'ipam.iprange', conditions, [...RANGE_FIELDS, ...fields]);
  return rows.map((row) => spaceOf(row, vrfOf(row)));
}

/** The prefixes in the places, each in its own VRF. */
export async function readPrefixes(reader: Reader, places: readonly Space[], vrfs = vrfsOf(places)): Promise<Space[]> {
  const reads = coverOf(places, MOST_WITHIN).map((block) =>
    readWhole(reader, 'ipam.prefix', { within_include: block, ...vrfs.where }, [...PREFIX_FIELDS, ...vrfs.fields]),
  );
  return (await Promise.all(reads)).flat().map((row) => spaceOf(row, vrfs.vrfOf(row)));
}

/**
 * Adds NetBox's stored counts of the prefixes in each prefix and around it. They take no notice of rights, and can be
 * stale. They are read apart, since only REST gives them.
 */
export function withCounts({ where, fields, vrfOf }: Vrfs, more: Where = {}): Vrfs {
  return { where: { ...where, ...more }, fields: [...fields, 'children', '_depth'], vrfOf };
}

/** The stored number of children of each prefix in the places that has any, by id. */
export async function readChildCounts(reader: Reader, places: readonly Space[]): Promise<Map<unknown, number>> {
  const parents = await readPrefixes(reader, places, withCounts(vrfsOf(places), { children__gt: 0 }));
  return new Map(parents.map(({ id, row }) => [id, Number(row.children)]));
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
  return ids.length === 1 ? { where, fields: [], vrfOf: () => ids[0] as number | null } : { ...ANY_VRF, where };
}
