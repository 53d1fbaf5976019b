import { refuse } from '@netbox-ts/shared/refuse';
import type { Progress } from 'netbox-ts/live';

/**
 * Adds up the reads of one tool call. The client applies the row limit to each read; this applies it to all of them
 * together, and tells the caller how far they have come.
 */
export class RowMeter {
  readonly #sum = { rows: 0, total: 0 };

  constructor(
    private readonly limit: number,
    private readonly report?: ((progress: Progress) => void) | undefined,
  ) {}

  /** The `onProgress` of one more read. It throws once the call is known to need more rows than the limit. */
  track(): (progress: Progress) => void {
    let before = { rows: 0, total: 0 };
    return (now) => {
      const gained = now.rows - before.rows;
      this.#sum.rows += gained;
      this.#sum.total += now.total - before.total;
      before = now;
      this.check();
      // The protocol wants each report to be further than the last.
      if (gained > 0) this.report?.({ ...this.#sum });
    };
  }

  /** The callbacks of a read that may have joins. */
  watch(): { onProgress(progress: Progress): void; onStep(rows: number): void } {
    return { onProgress: this.track(), onStep: (rows) => this.add(rows) };
  }

  /** Counts the rows of a read that reports no progress. */
  add(rows: number): void {
    this.track()({ rows, total: rows });
  }

  check(): void {
    if (this.#sum.total <= this.limit) return;
    const reason = `Its reads need at least ${this.#sum.total} rows, and the limit is ${this.limit}.`;
    refuse('maxRows', reason, 'Narrow it with filters.', 'The call was refused.');
  }
}
