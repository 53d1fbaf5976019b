import type { GraphqlLimits } from 'netbox-ts/live';
import type { Settings } from '../settings/settings.js';
import { RAW_SIZE_FACTOR } from '../too-large.js';

/** How far `confirm` lifts each limit. Cost grows with fields, but multiplies with depth. */
export const CEILING_FACTORS = { maxFields: 5, maxDepth: 2 } as const;

/** Lower than the client's, because one process checks the queries of all callers. */
const CHECK_LIMITS = { maxDocumentBytes: 30_000, maxConditions: 300, maxValues: 1000 };

export function graphqlLimits(settings: Settings, isConfirmed: boolean): GraphqlLimits & { maxResponseBytes: number } {
  return {
    maxFields: settings.maxFields * (isConfirmed ? CEILING_FACTORS.maxFields : 1),
    maxDepth: settings.maxDepth * (isConfirmed ? CEILING_FACTORS.maxDepth : 1),
    maxRows: settings.maxGraphqlLimit,
    ...CHECK_LIMITS,
    maxResponseBytes: settings.maxResponseKb * 1024 * RAW_SIZE_FACTOR,
  };
}
