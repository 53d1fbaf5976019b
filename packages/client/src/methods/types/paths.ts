import type { Comparison } from '../../query/paths/conditions.js';
import type { Column } from '../../query/paths/path.js';
import type { SignalOption } from './options.js';

/** How to read some dotted paths, and how to take their values out of the rows. */
export interface Columns {
  /** The options that any read of rows needs for them. */
  readonly options: { fields: string[]; include?: object };
  readonly columns: readonly Column[];
  /** A row's values, keyed by path. A choice is its value. What the server did not send is refused. */
  valuesOf(row: unknown): Record<string, unknown>;
  /** One for each column that none of the rows so far has. */
  warnings(): string[];
}

export interface ComparisonOptions extends SignalOption {
  comparisons: readonly Comparison[];
  /** More objects of conditions, which must be true too. */
  filters?: readonly Record<string, unknown>[] | undefined;
}
