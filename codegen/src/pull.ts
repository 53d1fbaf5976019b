import { type CodegenOptions, checkOptions, checkOut } from './options.js';
import { MARKS, writeFolder } from './output/folder.js';
import { snapshotFolder } from './snapshot/files.js';
import { snapshotFromServer } from './snapshot/from-server.js';
import type { Product } from './snapshot/product.js';
import { modelOf } from './snapshot/snapshot.js';

/** The options of {@link pull}. */
export interface PullOptions extends CodegenOptions {
  /** The folder to write. Other files in it are left alone. */
  out: string;
}

/** What {@link pull} or `generate` found and did. */
export interface CodegenResult {
  product: Product;
  /** The release, whichever product it is. */
  netboxVersion: string;
  /** The labels of the object types. */
  objectTypes: readonly string[];
  /** The files that were written or removed, or under `check` would be. Empty when the folder was up to date. */
  changed: string[];
  /** What could not be seen, such as custom fields that the token may not read. */
  warnings: string[];
}

/** Snapshots the schemas of a running NetBox or Nautobot, so that types can be generated and compared offline. */
export async function pull(given: PullOptions): Promise<CodegenResult> {
  checkOptions(given, ['url', 'out'], 'pull');
  const { out, ...options } = { ...given };
  checkOut(out);
  const snapshot = await snapshotFromServer(options);
  const { dialect, version, labels } = modelOf(snapshot);
  options.signal?.throwIfAborted();
  options.onProgress?.(`Writing ${out}`);
  const changed = await writeFolder(out, snapshotFolder(snapshot), MARKS.snapshot);
  return { product: dialect.name, netboxVersion: version, objectTypes: labels, changed, warnings: snapshot.warnings };
}
