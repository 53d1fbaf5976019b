import { inRange, type VersionRange } from '@netbox-ts/catalog';
import type { Log } from '../feed/log.js';
import type { Position } from '../feed/position.js';
import { sightOf } from '../hidden/rights.js';

/** Here NetBox shows the whole log to any token that may view it. */
const IGNORES_CONSTRAINTS: VersionRange = { until: '4.4' };
/** Rolled-back transactions leave few gaps among the last ids, and a constraint leaves many. */
const RECENT = { ids: 1000, leastShare: 0.9 };

/**
 * Whether the token sees the whole log. With `likely`, NetBox does not say, and the recent entries have few gaps. A new
 * gap may then be an entry that is hidden.
 */
export async function trustIn(log: Log, { last }: Position): Promise<'whole' | 'likely' | 'none'> {
  const { executor, type } = log;
  if (inRange(type.model.version, IGNORES_CONSTRAINTS)) return 'whole';
  const sight = await sightOf({ executor, type }, type.label);
  if (sight !== 'unknown') return sight === 'all' ? 'whole' : 'none';
  const ids = Math.min(last.id, RECENT.ids);
  return ids > 0 && (await log.count({ from: last.id - ids + 1, to: last.id })) >= ids * RECENT.leastShare
    ? 'likely'
    : 'none';
}
