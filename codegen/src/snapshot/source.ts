import type { CodegenOptions } from '../options.js';
import { snapshotFromDisk } from './from-disk.js';
import { snapshotFromNetBox } from './from-netbox.js';
import type { Snapshot } from './snapshot.js';

/** The snapshot that a URL, a path or a bundled version stands for. */
export function loadSnapshot(source: string, options: CodegenOptions): Promise<Snapshot> {
  if (/^https?:\/\//i.test(source)) return snapshotFromNetBox({ ...options, url: source });
  options.onProgress?.(`Reading ${source}`);
  return snapshotFromDisk(source);
}
