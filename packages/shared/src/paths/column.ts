import type { FieldDescription } from 'netbox-ts/core/public';

/** One dotted path, and the way to its value in a row that the client gives. */
export interface Column {
  /** As it was written. */
  readonly path: string;
  readonly steps: readonly Step[];
  /** What the value is. Inside a field, where the catalog does not look, it counts as JSON. */
  readonly field: Pick<FieldDescription, 'kind' | 'target'>;
  /** The start of the path up to its first list. Columns with the same one have their values in the same order. */
  readonly list?: string | undefined;
  /** What to write instead, if the rows turn out to lack a key on the way. */
  readonly advice?: string | undefined;
}

export interface Step {
  readonly key: string;
  /** A relation to several types is followed only where the row's `typeField` names `target`. */
  readonly only?: { readonly typeField: string; readonly target: string } | undefined;
  /** The key lies inside a field's value, so only the rows can tell whether it exists. */
  readonly isUnchecked?: true;
}
