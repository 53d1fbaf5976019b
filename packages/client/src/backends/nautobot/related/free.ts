import { type Span, spanOfHost, spanOfPrefix, spanOfRange } from '../../../base/address-spans.js';
import { spellAddress } from '../../../base/addresses.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord, type Row } from '../../../base/records.js';
import { claimWarnings } from '../../common/related/claims.js';
import { fetchFreeBlocks, fetchRelated, rowsOf, type Target, unexpected } from '../../common/related/target.js';
import { readSide } from '../../common/side-query.js';

type Free = { results: Row[]; truncated: boolean; warnings?: string[] };

/** What can lie in a prefix though Nautobot lists its place as free. */
interface Claim {
  readonly label: string;
  readonly kind: string;
  /** The first names a row. */
  readonly fields: readonly string[];
  spanOf(row: Row): Span;
}

const CHILDREN: Claim = {
  label: 'ipam.prefix',
  kind: 'child prefixes',
  fields: ['prefix'],
  spanOf: ({ prefix }) => spanOfPrefix(prefix),
};
const ADDRESSES: Claim = {
  label: 'ipam.ipaddress',
  kind: 'IP addresses',
  fields: ['host'],
  spanOf: ({ host }) => spanOfHost(host),
};
const RANGES: Claim = {
  label: 'ipam.ipaddressrange',
  kind: 'IP address ranges',
  fields: ['display', 'start_address', 'end_address'],
  spanOf: spanOfRange,
};

export async function readFreeAddresses(target: Target, limit: number): Promise<Free> {
  const { results, truncated } = await freeAddresses(target, limit);
  const listed = results.map(({ address }) => spanOfHost(address));
  return { results, truncated, warnings: await claimsOn(target, 'addresses', listed, [CHILDREN, RANGES]) };
}

/** Nautobot cuts this list at its largest page and gives no sign of it, so it is asked again from where it stopped. */
export async function freeAddresses(target: Target, limit: number): Promise<Free> {
  let results: Row[] = [];
  while (results.length <= limit) {
    const address = results.at(-1)?.address;
    const last = address === undefined ? undefined : spanOfHost(address);
    if (last && last.last === spanOfPrefix(address).last) break;
    const start = last && spellAddress({ family: last.family, value: last.last + 1n, length: undefined });
    const wanted = ['limit', String(limit + 1 - results.length)] as const;
    const rows = rowsOf(target, await fetchRelated(target, start ? [wanted, ['range_start', start]] : [wanted]));
    if (!rows[0]) break;
    // A release without `range_start` begins again.
    if (last && spanOfHost(rows[0].address).first <= last.last) return { results, truncated: true };
    results = results.concat(rows);
  }
  return { results: results.slice(0, limit), truncated: results.length > limit };
}

export async function readFreeBlocks(target: Target, limit: number): Promise<Free> {
  const free = await fetchFreeBlocks(target, limit);
  const listed = free.results.map(CHILDREN.spanOf);
  return { ...free, warnings: await claimsOn(target, 'prefixes', listed, [ADDRESSES, RANGES]) };
}

/** Nautobot cuts this list at its largest page, and counts only what it sends. A negative limit asks for all. */
export async function readFreeVlans(target: Target, limit: number): Promise<Free> {
  const answer = await fetchRelated(target, [['limit', '-1']]);
  if (!isRecord(answer) || !Array.isArray(answer.results)) throw unexpected(target);
  return { results: answer.results.slice(0, limit).map((vid) => ({ vid })), truncated: answer.results.length > limit };
}

async function claimsOn(target: Target, noun: string, intervals: Span[], claims: readonly Claim[]): Promise<string[]> {
  const known = claims.filter(({ label }) => intervals.length > 0 && target.type.model.type(label));
  const warnings = known.map(async ({ label, kind, fields, spanOf }) => {
    const rows = await orIfForbidden(readSide(target, label, { parent: [target.id] }, fields), undefined);
    const others = rows?.map((row) => ({ ...spanOf(row), display: String(row[fields[0] as string]) }));
    return claimWarnings({ noun, intervals }, kind, others);
  });
  return (await Promise.all(warnings)).flat();
}
