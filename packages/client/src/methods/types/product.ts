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
  /** One value for a nested object, such as its name, or a choice's value. Any other object is given back as it is. */
  standsFor(row: Row): unknown;
  readonly related: {
    /** How the names of the reads that take a limit begin. */
    readonly limited: string;
    shorten(read: string, results: readonly unknown[]): unknown;
    /** A read's results as rows for a table. */
    flatten(read: string, results: readonly unknown[]): Row[];
  };
  readonly changes: {
    readonly type: string;
    readonly pageSize: number;
    /** The fields to read, so that `named` works. */
    needs(fields: string[] | undefined): string[] | undefined;
    /** The entry, with a name for its object even if that is deleted. */
    named(change: Row): Row;
  };
}
