import { type Id, idOf, type Row } from '../base/records.js';
import { sum } from '../plan/split.js';

/** About 30,000 whole devices, or half a million rows with a name and a link. */
const MOST_VALUES = 1_500_000;

/**
 * The far rows of one relation that a call keeps from one page to the next, so that it reads each once. When it is
 * full it keeps what it has: near rows often go round their far rows, and then the oldest is the next to be needed.
 */
export class FarRows {
  readonly #rows = new Map<Id, Row>();
  #values = 0;

  get(id: Id): Row | undefined {
    return this.#rows.get(id);
  }

  keep(row: Row, id = idOf(row)): void {
    if (this.#values >= MOST_VALUES) return;
    this.#values += sum(Object.values(row).map((value) => (Array.isArray(value) ? 1 + value.length : 1)));
    this.#rows.set(id, row);
  }
}
