import type { Row } from '../../base/records.js';
import type { Search } from '../../engine/backend.js';

/** What a front end knows of the product behind a client. None of it needs a request. `Hint` names its sentences. */
export interface Product<Hint extends string> {
  readonly name: string;
  readonly hints: Readonly<Record<Hint, string>>;
  readonly search: Search;
  /** The field that names any object. */
  readonly nameField: string;
  /** Turns a filter on a related object's name into the one on its id. */
  readonly idSuffix: string;
  /** The argument that takes a list's filter, the end of an object type's name, and a key that only filters have. */
  readonly graphql: Readonly<Record<'filterArgument' | 'typeSuffix' | 'logicalKey', string>>;
  /** Nested objects become their id and name, with their type under `namesType`, and choices their value. */
  shorten(value: unknown, namesType: boolean): unknown;
  /** Leaves out links, and fields that say nothing. */
  withoutPadding(row: Row): Row;
  /** How the names of the related reads that take a limit begin, and the short form of a read's results. */
  readonly related: { readonly limited: string; shorten(read: string, results: readonly unknown[]): unknown };
  readonly changes: {
    readonly type: string;
    /** The fields to read, so that `named` works. */
    needs(fields: string[] | undefined): string[] | undefined;
    /** The entry, with a name for its object even if that is deleted. */
    named(change: Row): Row;
  };
}
