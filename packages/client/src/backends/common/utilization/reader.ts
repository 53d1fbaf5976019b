import { advice } from '@netbox-ts/catalog';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { collect, type Row } from '../../../base/records.js';
import type { Executor, Progress } from '../../../engine/backend.js';
import type { Figure } from '../../../methods/types/utilization.js';
import { type Asker, sideQuery, type Where } from '../side-query.js';

/** One way to measure one type. */
export interface Measure<E extends Executor> {
  /** What it needs to know of each object, beside `id` and its name. */
  readonly fields: readonly string[];
  /** The field that names an object. Default: `display`. */
  readonly nameField?: string;
  /** One figure for each row, in the same order. It may bring a fuller name. */
  figures(rows: readonly Row[], reader: Reader<E>): Promise<(Figure & { display?: string })[]>;
}

/** What a measure knows of the call. */
export interface Reader<E extends Executor = Executor> extends Asker<E> {
  /** The server's release. */
  readonly version: string;
  /** The call has no conditions, so its rows are all of their type. */
  readonly isUnfiltered: boolean;
  warn(warning: string): void;
  /** Gives the progress callback for one more read. */
  nextProgress(): (progress: Progress) => void;
}

/** Reads rows that the figures rest on. */
export async function* readPages(
  { executor, type, nextProgress }: Reader,
  label: string,
  where: Where,
  fields: readonly string[],
): AsyncGenerator<Row[]> {
  try {
    yield* executor.rowsInAnyOrder(sideQuery(type.model, label, where, fields), { onProgress: nextProgress() });
  } catch (error) {
    if (!(error instanceof NetBoxError && error.code === 'forbidden')) throw error;
    const { status, body } = error;
    const message = advice`This utilization is worked out from ${label}, which the token may not view. ${messageOf(error)}`;
    throw new NetBoxError('forbidden', message, { ...(status && { status }), body, cause: error });
  }
}

export function readWhole(reader: Reader, label: string, where: Where, fields: readonly string[]): Promise<Row[]> {
  return collect(readPages(reader, label, where, fields));
}
