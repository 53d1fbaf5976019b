import type { RelatedList } from '../../../methods/types/related.js';
import { readOther, type Target } from '../../common/related/target.js';
import { readPaths, readTrace } from './cables.js';
import { readElevation } from './elevation.js';
import { readFreeAddresses, readFreeBlocks, readFreeVlans } from './free.js';
import { readMembers, readStats, readUnpaged } from './lists.js';

type Read = (target: Target, limit: number) => Promise<Partial<RelatedList> & Pick<RelatedList, 'results'>>;

const READS = new Map<string, Read>([
  ['trace', readTrace],
  ['paths', readPaths],
  ['elevation', readElevation],
  ['available-ips', readFreeAddresses],
  ['available-prefixes', readFreeBlocks],
  ['available-vlans', readFreeVlans],
  ['members', readMembers],
  ['stats', readStats],
  ['logs', readUnpaged],
  ['variables', readUnpaged],
]);

export function readRelated(target: Target, limit = 1000): ReturnType<Read> {
  // An app may mean anything by these names.
  const read = target.type.endpoint.startsWith('plugins/') ? undefined : READS.get(target.action);
  return (read ?? readOther)(target, limit);
}
