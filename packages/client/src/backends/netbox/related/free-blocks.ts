import { type Span, spanOfHost, spanOfPrefix } from '../../../base/address-spans.js';
import { orIfForbidden } from '../../../base/forbidden.js';
import { holds } from '../../../base/intervals.js';
import type { Row } from '../../../base/records.js';
import { fetchFreeBlocks } from '../../common/related/target.js';
import type { Target } from '../session.js';
import { claimWarnings, MOST_NAMED, markWarnings } from './claims.js';
import type { Available } from './free-lists.js';
import { addressesIn, prefixesNear, rangesMeeting, readSpace, type Space, spansVrfs } from './space.js';

/** The free blocks of a prefix. NetBox takes away only the child prefixes of the same VRF; the rest is warned of. */
export async function readFreeBlocks(target: Target, limit: number): Promise<Available> {
  const [free, space] = await Promise.all([fetchFreeBlocks(target, limit), readSpace(target)]);
  const intervals = free.results.map(({ prefix }) => spanOfPrefix(prefix));
  const [lowest, highest] = [intervals[0], intervals.at(-1)];
  if (!lowest || !highest) return free;
  const [prefixes, ranges, stored] = await Promise.all([
    spansVrfs(space) ? prefixesNear(target, space, { ...lowest, last: highest.last }) : [],
    rangesMeeting(target, space),
    orIfForbidden(someAddresses(target, space, intervals), undefined),
  ]);
  const children = prefixes?.filter((prefix) => !holds(prefix, space));
  const addresses = stored?.map(({ address }) => ({ ...spanOfHost(address), display: String(address) }));
  const listed = { noun: 'blocks', intervals };
  const warnings = [
    ...markWarnings(space),
    ...claimWarnings(listed, 'child prefixes in VRFs', children),
    ...claimWarnings(listed, 'IP ranges', ranges),
    ...claimWarnings(listed, 'IP addresses', addresses),
  ];
  return { ...free, warnings };
}

/** Enough of the addresses in the blocks to name some, and to tell whether there are more. */
async function someAddresses(target: Target, space: Space, blocks: readonly Span[]): Promise<Row[]> {
  const found: Row[] = [];
  for await (const rows of target.executor.rows(addressesIn(target, space, blocks), { pageSize: MOST_NAMED + 1 })) {
    found.push(...rows);
    if (found.length > MOST_NAMED) break;
  }
  return found;
}
