import { advice, type Model } from '@netbox-ts/catalog';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { collect, type Row } from '../../../base/records.js';
import type { Progress } from '../../../engine/backend.js';
import type { Figure } from '../../../methods/types/utilization.js';
import { sightOf } from '../hidden/rights.js';
import type { Sight } from '../hidden/sight.js';
import type { Executor } from '../session.js';
import { sideQuery, type Where } from '../side-query.js';

/** One way to measure one type. */
export interface Measure {
  /** What it needs to know of each object, beside `id` and `display`. */
  readonly fields: readonly string[];
  /** One figure for each row, in the same order. */
  figures(rows: readonly Row[], reader: Reader): Promise<Figure[]>;
}

/** What a measure knows of the call. */
export interface Setting {
  readonly executor: Executor;
  readonly model: Model;
  /** The server's release. */
  readonly version: string;
  /** The call has no conditions, so its rows are all of their type. */
  readonly isUnfiltered: boolean;
  warn(warning: string): void;
  /** Gives the progress callback for one more read. */
  nextProgress(): (progress: Progress) => void;
}

/** Reads the rows that the figures rest on. */
export class Reader {
  constructor(readonly setting: Setting) {}

  async *rows(label: string, where: Where, fields: readonly string[]): AsyncGenerator<Row[]> {
    const { executor, model, nextProgress } = this.setting;
    try {
      yield* executor.rowsInAnyOrder(sideQuery(model, label, where, fields), { onProgress: nextProgress() });
    } catch (error) {
      if (!(error instanceof NetBoxError && error.code === 'forbidden')) throw error;
      const message = advice`This utilization is worked out from ${label}, which the token may not view. ${messageOf(error)}`;
      throw new NetBoxError('forbidden', message, {
        ...(error.status && { status: error.status }),
        body: error.body,
        cause: error,
      });
    }
  }

  all(label: string, where: Where, fields: readonly string[]): Promise<Row[]> {
    return collect(this.rows(label, where, fields));
  }

  sight(label: string): Promise<Sight> {
    return sightOf(this.setting.executor, label);
  }
}
