import { stat } from 'node:fs/promises';
import { releaseOf } from '@netbox-ts/catalog';
import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { CORE_SCHEMA, load } from 'js-yaml';
import { bundledSnapshot, bundledVersions } from './bundled.js';
import { readAs, readSnapshotFolder } from './files.js';
import { schemaError, slimOpenApi } from './openapi.js';
import type { Snapshot } from './snapshot.js';

/** Reads a snapshot folder, an OpenAPI file or, when no such path exists, a bundled version. */
export async function snapshotFromDisk(source: string): Promise<Snapshot> {
  const found = await stat(source).catch(() => undefined);
  if (found) return found.isDirectory() ? readSnapshotFolder(source) : fromOpenApiFile(source);
  const bundled = bundledSnapshot(source);
  if (bundled) return withoutCustomFields(await readSnapshotFolder(bundled));
  throw new NetBoxError(
    'invalid_config',
    `${source} is not a snapshot folder, an OpenAPI file or a bundled version (${bundledVersions().join(', ')}, nautobot). A URL begins with https://.`,
  );
}

/** A bundled version stands for any instance of its release, so it cannot tell which custom fields there are. */
function withoutCustomFields({ facts: { customFields: _, ...facts }, ...snapshot }: Snapshot): Snapshot {
  return { ...snapshot, facts };
}

async function fromOpenApiFile(file: string): Promise<Snapshot> {
  // JSON is YAML too.
  const openapi = slimOpenApi(await readAs(file, (text) => load(text, { schema: CORE_SCHEMA })));
  if (openapi.paths['/dcim/devices/']) {
    throw new NetBoxError(
      'invalid_config',
      `${file} is Nautobot's OpenAPI document, which does not say what its relations lead to. Use a URL, or a folder written by "netbox-ts pull".`,
    );
  }
  const netboxVersion = releaseOf(openapi.info.version);
  if (!netboxVersion) throw schemaError(['info', 'version'], `"${openapi.info.version}" is not a NetBox release`);
  const warnings = ['An OpenAPI file holds no custom fields and no GraphQL schema, so neither is typed.'];
  return { facts: { netboxVersion }, openapi, graphqlSdl: undefined, warnings };
}
