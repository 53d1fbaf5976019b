import type { Row } from '@netbox-ts/client/base/records';
import { jsonSize } from '@netbox-ts/shared/json-size';
import type { LiveClient, Progress } from 'netbox-ts/live';

type Options = Row & { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

/** A shorter read is weighed only at its end. */
const MANY_ROWS = 2000;
const SAMPLED_ROWS = 100;
/** The first rows may be larger than the rest. */
const MARGIN = 2;

/**
 * The client's `getAll`, which shows no row before the last. So that a long read cannot fill the server's memory, its
 * first rows are weighed beside it, and `checkSize` is told after each page how many bytes it must hold by then.
 */
export async function getAllWithin(
  netbox: LiveClient,
  type: string,
  options: Options,
  checkSize: (bytes: number) => void,
): Promise<Row[]> {
  const { filters, fields, ordering, signal } = options;
  let isSampled = false;
  let bytesPerRow = 0;

  async function sample(): Promise<void> {
    isSampled = true;
    const asked: object = { filters, fields, ordering, signal, limit: SAMPLED_ROWS, onWarning() {} };
    const rows = await netbox.getAll(type, asked);
    bytesPerRow = jsonSize(rows) / (rows.length || 1);
  }

  function onProgress(progress: Progress): void {
    options.onProgress?.(progress);
    // Whatever makes the sample fail is left for the read itself to report.
    if (progress.total > MANY_ROWS && !isSampled) sample().catch(() => {});
    checkSize((progress.rows * bytesPerRow) / MARGIN);
  }

  return netbox.getAll(type, { ...options, onProgress } as object);
}
