import { describe } from './describe.js';
import { getChangelogs } from './get-changelogs.js';
import { getObjectById } from './get-object-by-id.js';
import { getObjects } from './get-objects.js';
import { getRelated } from './get-related.js';
import { graphql } from './graphql.js';
import { graphqlSchema } from './graphql-schema.js';
import { groupBy } from './group-by.js';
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
