import { describe, graphqlSchema } from './describe.js';
import { getRelated } from './get-related.js';
import { graphql } from './graphql.js';
import { groupBy } from './group-by.js';
import { getChangelogs, getObjectById, getObjects } from './objects.js';
import { run } from './run.js';
import { searchObjects } from './search-objects.js';
import type { Tool } from './tool.js';
import { utilization } from './utilization.js';

export const TOOLS: readonly Tool[] = [
  getObjects,
  groupBy,
  utilization,
  getObjectById,
  getChangelogs,
  searchObjects,
  getRelated,
  describe,
  graphql,
  graphqlSchema,
];

export const CODE_MODE_TOOLS: readonly Tool[] = [...TOOLS, run];

/** The tools of NetBox Labs' server. Programs that were written for it read their answers from `structuredContent`. */
export const OFFICIAL_TOOLS: readonly Tool[] = [getObjects, getObjectById, getChangelogs, searchObjects];
