import type { TypeModel } from '@netbox-ts/catalog';

export type Row = Record<string, unknown>;

/** One query parameter with its values, spelt as NetBox wants them. */
export interface Condition {
  readonly key: string;
  readonly values: readonly string[];
  /** The union of reads over parts of `values` is the read over all of them. */
  readonly splittable: boolean;
}

/** A list read that passed every check. */
export interface ListRead {
  /** As the answering server has it. */
  readonly type: TypeModel;
  readonly serverVersion: string;
  readonly conditions: readonly Condition[];
  /** An empty list was given where any value would do, so no request is needed. */
  readonly matchesNothing: boolean;
  /** NetBox may send and count a row more than once. */
  readonly repeatsRows: boolean;
  readonly fields: readonly string[] | undefined;
  readonly brief: boolean;
  /** The caller's sort, such as `['-name']`, without a tie-break. */
  readonly ordering: readonly string[];
  readonly warnings: readonly string[];
}
