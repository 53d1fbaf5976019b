import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { z } from 'zod';
import { type Folder, MARKS } from '../output/folder.js';
import { linedJson } from '../output/json.js';
import { slimOpenApi } from './slim.js';
import type { Snapshot } from './snapshot.js';

/** The layout of a snapshot folder. Users store snapshots, so every released number must keep opening. */
const SNAPSHOT_FORMAT = 1;

export const SNAPSHOT_FILES = { facts: 'snapshot.json', openapi: 'openapi.json', graphql: 'schema.graphql' } as const;

const NOTICE = `${MARKS.snapshot} from the API schemas of NetBox (https://github.com/netbox-community/netbox, Apache-2.0).`;

const manifest = z.object({
  netboxVersion: z.string().regex(/^\d+\.\d+(\.\d+)?$/),
  plugins: z.record(z.string(), z.string()),
  graphql: z.boolean(),
  warnings: z.array(z.string()),
  customFields: z.array(
    z.object({
      name: z.string(),
      type: z.string(),
      objectTypes: z.array(z.string()),
      filterLogic: z.enum(['disabled', 'loose', 'exact']),
      label: z.string().optional(),
      choices: z.array(z.string()).optional(),
      target: z.string().optional(),
    }),
  ),
  objectTypes: z.array(z.object({ label: z.string(), endpoint: z.string().optional() })),
});

export function snapshotFolder({ facts, openapi, graphqlSdl, warnings }: Snapshot): Folder {
  const { netboxVersion, plugins = {}, customFields = [], objectTypes = [] } = facts;
  const stored = { netboxVersion, plugins, graphql: graphqlSdl !== undefined, warnings, customFields, objectTypes };
  return {
    [SNAPSHOT_FILES.openapi]: `${linedJson({ 'x-notice': NOTICE, ...openapi }, isOpenApiLeaf)}\n`,
    [SNAPSHOT_FILES.graphql]: graphqlSdl && `# ${NOTICE}\n\n${graphqlSdl}`,
    [SNAPSHOT_FILES.facts]: `${linedJson({ notice: NOTICE, format: SNAPSHOT_FORMAT, ...stored }, (path) => path.length > 1)}\n`,
  };
}

export interface SnapshotReader {
  json(file: string): Promise<unknown>;
  text(file: string): Promise<string>;
}

export async function parseSnapshot(folder: string, read: SnapshotReader): Promise<Snapshot> {
  const stored = await read.json(SNAPSHOT_FILES.facts);
  const format = (stored as { format?: unknown } | null)?.format;
  if (format !== SNAPSHOT_FORMAT) {
    throw new NetBoxError(
      'invalid_schema',
      `The snapshot in ${folder} has format ${format}, and this netbox-ts reads format ${SNAPSHOT_FORMAT}. Upgrade netbox-ts, or pull again.`,
    );
  }
  const { data, error } = manifest.safeParse(stored);
  if (error) {
    throw new NetBoxError(
      'invalid_schema',
      `${SNAPSHOT_FILES.facts} in ${folder} is damaged:\n${z.prettifyError(error)}`,
    );
  }
  const { graphql, warnings, ...facts } = data;
  return {
    facts,
    openapi: slimOpenApi(await read.json(SNAPSHOT_FILES.openapi)),
    graphqlSdl: graphql ? (await read.text(SNAPSHOT_FILES.graphql)).replace(/^#.*\n+/, '') : undefined,
    warnings,
  };
}

/** One line for each filter and each field, so that a diff shows what came and went. */
function isOpenApiLeaf([section, , , part, name]: string[]): boolean {
  if (section === 'paths') return part === 'responses' || name !== undefined;
  return section === 'info' || (part !== undefined && (part !== 'properties' || name !== undefined));
}
