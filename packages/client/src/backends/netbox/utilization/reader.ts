import { advice } from '@netbox-ts/catalog';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { collect, type Row } from '../../../base/records.js';
import type { Progress } from '../../../engine/backend.js';
import type { Figure } from '../../../methods/types/utilization.js';
import { someOf } from '../amend/warnings.js';
import type { Space } from '../related/space.js';
import { type Asker, sideQuery, type Where } from '../side-query.js';

/** One way to measure one type. */
export interface Measure {
  /** What it needs to know of each object, beside `id` and `display`. */
  readonly fields: readonly string[];
  /** One figure for each row, in the same order. */
  figures(rows: readonly Row[], reader: Reader): Promise<Figure[]>;
}

/** What a measure knows of the call. */
export interface Reader extends Asker {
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

/** Warns of these objects, if there are any. The id tells apart equal prefixes, and racks of the same name. */
export function warnOf(reader: Reader, objects: readonly (Row | Space)[], finding: string, fix = ''): void {
  const names = someOf(objects.map(({ id, display }) => `${display} (id ${id})`));
  if (names) reader.warn(`${finding}: ${names}. ${fix}`.trimEnd());
}
