import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { snapshotFolder } from '../../codegen/src/snapshot/files.js';
import { snapshotFromDisk } from '../../codegen/src/snapshot/from-disk.js';
import { type OpenApi, slimOpenApi } from '../../codegen/src/snapshot/openapi.js';
import type { Snapshot } from '../../codegen/src/snapshot/snapshot.js';

/** A bundled OpenAPI document cut down to sites and tenants, which is quick to generate from and to compile. */
export function smallOpenApi(version = '4.3'): OpenApi {
  const whole = JSON.parse(readFileSync(new URL(`../../schemas/${version}/openapi.json`, import.meta.url), 'utf8'));
  const paths = Object.entries(whole.paths).filter(([path]) => /\/(sites|tenants)\//.test(path));
  return slimOpenApi({ ...whole, paths: Object.fromEntries(paths) });
}

/** Writes such a snapshot into `folder`, after `change` has had its way with it. */
export async function writeSmallSnapshot(
  folder: string,
  change: (snapshot: Snapshot) => void = () => {},
  version = '4.3',
): Promise<string> {
  const { facts } = await snapshotFromDisk(version);
  const snapshot: Snapshot = { facts, openapi: smallOpenApi(version), graphqlSdl: undefined, warnings: [] };
  change(snapshot);
  for (const [name, text] of Object.entries(snapshotFolder(snapshot)))
    if (text) writeFileSync(join(folder, name), text);
  return folder;
}
