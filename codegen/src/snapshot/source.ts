import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import type { CodegenOptions } from '../options.js';
import { snapshotFromDisk } from './from-disk.js';
import { snapshotFromServer } from './from-server.js';
import type { Snapshot } from './snapshot.js';

/** The snapshot that a URL, a path or a bundled version stands for. */
export async function loadSnapshot(source: string, options: CodegenOptions): Promise<Snapshot> {
  if (typeof source !== 'string') {
    throw new NetBoxError('invalid_config', "A source is a path, a URL or a version, given as text: '4.3'.");
  }
  if (/^https?:\/\//i.test(source)) return snapshotFromServer({ ...options, url: source });
  options.onProgress?.(`Reading ${source}`);
  return snapshotFromDisk(source);
}
