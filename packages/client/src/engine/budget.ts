import { refuse } from '../base/options.js';
import { type Limits, limitIssue } from '../query/limits.js';

/** What one call has used of its limits. Each method refuses the call once it passes one. */
export class Budget {
  #rows = 0;
  #requests = 0;

  constructor(readonly limits: Limits) {}

  /** A read's first page tells how many rows will follow, so a read past the limit stops there. */
  spendRows(rows: number): void {
    this.#rows += rows;
    this.#check('maxRows', this.#rows, `It needs at least ${this.#rows} rows`, 'Narrow it with filters');
  }

  spendRequest(): void {
    this.#check('maxRequests', ++this.#requests, 'It needs too many requests', 'Give fewer branches or values');
  }

  /** The rows of a join's step stay in memory, so each step has a limit of its own. */
  holdStep(label: string, rows: number): void {
    this.#check('maxJoinRows', rows, `One of its steps matches ${rows} rows of ${label}`, 'Narrow that condition');
  }

  #check(name: keyof Limits, used: number, what: string, instead: string): void {
    if (used > this.limits[name]) refuse('The read', [limitIssue(name, what, this.limits, instead)]);
  }
}
