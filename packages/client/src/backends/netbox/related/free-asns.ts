import { holds, type Interval } from '../../../base/intervals.js';
import type { Target } from '../session.js';
import { readSide } from '../side-query.js';
import { claimWarnings } from './claims.js';
import { type Available, readAvailable } from './free-lists.js';

/** The free numbers of an ASN range. Ranges may overlap, and NetBox lists a number as free in each of them. */
export async function readFreeAsns(target: Target, limit: number): Promise<Available> {
  const free = await readAvailable(target, limit);
  if (free.results.length === 0) return free;
  const rows = await readSide(target, 'ipam.asnrange', {}, ['name', 'start', 'end']);
  const ranges = rows.map(({ id, name, start, end }) => ({ id, display: String(name), ...between(start, end) }));
  const own = ranges.find(({ id }) => Number(id) === Number(target.id));
  // A range that holds all of this one is its parent, and has no claim on its numbers.
  const others = ranges.filter((range) => own && !holds(range, own));
  const listed = { noun: 'AS numbers', intervals: free.results.map(({ asn }) => between(asn, asn)) };
  return { ...free, warnings: claimWarnings(listed, 'other ASN ranges', others) };
}

function between(first: unknown, last: unknown): Interval {
  return { first: BigInt(first as number), last: BigInt(last as number) };
}
