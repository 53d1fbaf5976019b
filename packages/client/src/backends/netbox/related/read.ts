import { readOther } from '../../common/related/target.js';
import type { RelatedAnswer, Target } from '../session.js';
import { readPaths, readTrace } from './cables.js';
import { readElevation } from './elevation.js';
import { readFreeAddresses } from './free-addresses.js';
import { readFreeAsns } from './free-asns.js';
import { readFreeBlocks } from './free-blocks.js';
import { readAvailable } from './free-lists.js';

const AVAILABLE = new Set(['available-ips', 'available-prefixes', 'available-vlans', 'available-asns']);

export function readRelated(target: Target, limit = 1000): Promise<RelatedAnswer> {
  const { action, type } = target;
  const isAddressSpace = type.label === 'ipam.prefix' || type.label === 'ipam.iprange';
  if (action === 'available-ips' && isAddressSpace) return readFreeAddresses(target, limit);
  if (action === 'available-prefixes' && isAddressSpace) return readFreeBlocks(target, limit);
  if (action === 'available-asns' && type.label === 'ipam.asnrange') return readFreeAsns(target, limit);
  if (AVAILABLE.has(action)) return readAvailable(target, limit);
  if (action === 'trace') return readTrace(target);
  if (action === 'paths') return readPaths(target);
  if (action === 'elevation' && type.label === 'dcim.rack') return readElevation(target);
  return readOther(target);
}
