import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { emitModule } from './emit/module.js';
import { checkOptions, checkOut } from './options.js';
import { MARKS, writeFolder } from './output/folder.js';
import { importExtensionFor } from './output/import-extension.js';
import type { CodegenResult, PullOptions } from './pull.js';
import { snapshotFromServer } from './snapshot/from-server.js';
import { modelOf } from './snapshot/snapshot.js';
import { loadSnapshot } from './snapshot/source.js';

/** The options of {@link generate}. */
export interface GenerateOptions extends PullOptions {
  /** A snapshot folder, an OpenAPI file in JSON or YAML, or a bundled version such as `4.5` or `nautobot`. Default: ask the server. */
  from?: string | undefined;
  /** Writes nothing; `changed` lists the stale files. */
  check?: boolean | undefined;
}

/** Writes a module with a client typed for one NetBox or Nautobot: its plugins, choices and custom fields included. */
export async function generate(given: GenerateOptions): Promise<CodegenResult> {
  checkOptions(given, ['url', 'from', 'out', 'check'], 'generate');
  const { from, out, check, ...options } = { ...given };
  checkOut(out);
  if (from !== undefined && options.url !== undefined) {
    throw new NetBoxError('invalid_config', 'Give either "from" or "url": types come from one source.');
  }
  const snapshot = await (from === undefined ? snapshotFromServer(options) : loadSnapshot(from, options));
  const model = modelOf(snapshot);
  options.onProgress?.(`Generating ${model.labels.length} object types`);
  const folder = await emitModule(snapshot, model, importExtensionFor(out));
  options.signal?.throwIfAborted();
  const changed = await writeFolder(out, folder, MARKS.module, check);
  const { dialect, version, labels } = model;
  return { product: dialect.name, netboxVersion: version, objectTypes: labels, changed, warnings: snapshot.warnings };
}
