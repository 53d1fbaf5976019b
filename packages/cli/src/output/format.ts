export const FORMATS = ['table', 'json', 'jsonl', 'csv', 'excel'] as const;

/** What `topology` can draw. */
export const PICTURES = ['mermaid', 'dot', 'svg'] as const;

export type Format = (typeof FORMATS)[number];

export type Row = Record<string, unknown>;

/** How rows are laid out as a table or as CSV. JSON shows them as they are. */
export interface Layout {
  /** Default: the keys of the first row. */
  readonly columns?: readonly string[] | undefined;
  /** Each row's share of a full bar, from 0 to 1. Only a terminal gets bars. */
  readonly bar?: ((row: Row) => number) | undefined;
  /** Columns whose long text goes on in the next line instead of being cut. */
  readonly wrapped?: readonly string[] | undefined;
}
