import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { z } from 'zod';
import { type Folder, MARKS } from '../output/folder.js';
import { linedJson } from '../output/json.js';
import { slimOpenApi } from './openapi.js';
import { HOMES } from './product.js';
import type { Snapshot } from './snapshot.js';

/** The layout of a snapshot folder. Users store snapshots, so every released number must keep opening. */
const SNAPSHOT_FORMAT = 1;

export const SNAPSHOT_FILES = { facts: 'snapshot.json', openapi: 'openapi.json', graphql: 'schema.graphql' } as const;

const manifest = z.object({
  product: z.literal('Nautobot').optional(),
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
      far: z.object({ side: z.enum(['source', 'destination', 'peer']), toMany: z.boolean() }).optional(),
    }),
  ),
  objectTypes: z.array(z.object({ label: z.string(), endpoint: z.string().optional() })),
});

export function snapshotFolder({ product, facts, openapi, graphqlSdl, warnings }: Snapshot): Folder {
  const name = product ?? 'NetBox';
  const notice = `${MARKS.snapshot} from the API schemas of ${name} (${HOMES[name]}, Apache-2.0).`;
  const { netboxVersion, plugins = {}, customFields = [], objectTypes = [] } = facts;
  const stored = { netboxVersion, plugins, graphql: graphqlSdl !== undefined, warnings, customFields, objectTypes };
  return {
    [SNAPSHOT_FILES.openapi]: `${linedJson({ 'x-notice': notice, ...openapi }, isOpenApiLeaf)}\n`,
    [SNAPSHOT_FILES.graphql]: graphqlSdl && `# ${notice}\n\n${graphqlSdl}`,
    [SNAPSHOT_FILES.facts]: `${linedJson({ notice, format: SNAPSHOT_FORMAT, product, ...stored }, (path) => path.length > 1)}\n`,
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
  const { product, graphql, warnings, ...facts } = data;
  // Git may have checked it out with Windows line ends.
  const sdlOf = (text: string): string => text.replaceAll('\r\n', '\n').replace(/^#.*\n+/, '');
  return {
    product,
    facts,
    openapi: slimOpenApi(await readAs(join(folder, SNAPSHOT_FILES.openapi), JSON.parse)),
    graphqlSdl: graphql || product ? await readAs(join(folder, SNAPSHOT_FILES.graphql), sdlOf) : undefined,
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
