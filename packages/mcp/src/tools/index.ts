import type { Product } from 'netbox-ts/live';
import { cabling } from './cabling.js';
import { describe, graphqlSchema } from './describe.js';
import { getRelated } from './get-related.js';
import { graphql } from './graphql.js';
import { groupBy } from './group-by.js';
import { getChangelogs, getObjectById, getObjects } from './objects.js';
import { run } from './run.js';
import { searchObjects } from './search-objects.js';
import type { Tool } from './tool.js';
import { utilization } from './utilization.js';

const TOOLS = [
  getObjects,
  groupBy,
  utilization,
  getObjectById,
  getChangelogs,
  searchObjects,
  getRelated,
  cabling,
  describe,
  graphql,
  graphqlSchema,
];

export function toolsFor(product: Product, hasCodeMode = false): Tool[] {
  return (hasCodeMode ? [...TOOLS, run] : TOOLS).map((toolFor) => toolFor(product));
}
