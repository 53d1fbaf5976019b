import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { z } from 'zod';
import { type Folder, MARKS } from '../output/folder.js';
import { linedJson } from '../output/json.js';
import { slimOpenApi } from './openapi.js';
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

export async function readSnapshotFolder(folder: string): Promise<Snapshot> {
  if (!existsSync(join(folder, SNAPSHOT_FILES.facts))) {
    throw new NetBoxError(
      'invalid_config',
      `${folder} holds no ${SNAPSHOT_FILES.facts}. Name a folder written by "netbox-ts pull", or an OpenAPI file.`,
    );
  }
  const stored: unknown = await readAs(join(folder, SNAPSHOT_FILES.facts), JSON.parse);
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
  // Git may have checked it out with Windows line ends.
  const sdlOf = (text: string): string => text.replaceAll('\r\n', '\n').replace(/^#.*\n+/, '');
  return {
    facts,
    openapi: slimOpenApi(await readAs(join(folder, SNAPSHOT_FILES.openapi), JSON.parse)),
    graphqlSdl: graphql ? await readAs(join(folder, SNAPSHOT_FILES.graphql), sdlOf) : undefined,
    warnings,
  };
}

export async function readAs<T>(file: string, parse: (text: string) => T): Promise<T> {
  try {
    return parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    throw new NetBoxError('invalid_schema', `Cannot read ${file}: ${(error as Error).message.split('\n', 1)[0]}`);
  }
}

/** One line for each filter and each field, so that a diff shows what came and went. */
function isOpenApiLeaf([section, , , part, name]: string[]): boolean {
  if (section === 'paths') return part === 'responses' || name !== undefined;
  return section === 'info' || (part !== undefined && (part !== 'properties' || name !== undefined));
}
