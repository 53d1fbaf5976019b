import type { Id, Row } from '../../base/records.js';
import type { Search } from '../../engine/backend.js';

/** A product as options name it. In capitals it begins the names of the product's variables. */
export type ProductKey = 'netbox' | 'nautobot';

/** The sentences and examples that a model is told of a product's own types, fields and filters. */
export type Hints = Readonly<
  Record<
    | 'types'
    | 'filters'
    | 'fields'
    | 'ordering'
    | `change${'Filters' | 'Fields' | 'Ordering'}`
    | `related${'' | 'Types' | 'Reads'}`
    | `group${'Keys' | 'Sums' | 'Ordering'}`
    | `measured${'Types' | 'Fields'}`
    | 'measures'
    | `graphql${'Query' | 'Types' | 'Paging'}`
    | `list${'ByParent' | 'ByChildren' | 'ByGeneric' | 'ByValues' | 'Sorted'}`
    | `${'group' | 'duplicates' | 'utilization' | 'changes'}Call`
    | 'filterRules'
    | 'scriptRows'
    | 'script',
    string
  >
>;

/** What a front end knows of the product behind a client. Only `names` makes requests. */
export interface Product {
  readonly key: ProductKey;
  readonly name: string;
  readonly hints: Hints;
  readonly search: Search;
  /** The labels that some words stand for, whatever types a plugin adds. */
  readonly shortTypes: ReadonlyMap<string, string>;
  readonly ids: {
    readonly are: 'numeric' | 'UUID';
    /** Matches a word that is an id. */
    readonly pattern: RegExp;
  };
  /** The field that names any object. */
  readonly nameField: string;
  /** Whether the server has a short form of its rows. */
  readonly hasBrief: boolean;
  /** The columns of a table for which none were chosen, out of a type's fields. */
  glance(fields: readonly string[]): string[];
  /** Turns a filter on a related object's name into the one on its id. */
  readonly idSuffix: string;
  /**
   * The end of an object type's name. Where a list takes its filters in one object: that argument, and a key that only
   * such objects have.
   */
  readonly graphql: { readonly typeSuffix: string; readonly filterArgument?: string; readonly logicalKey?: string };
  /** Whether a field or a path holds JSON that people wrote, which is shown as it is. */
  isUsersJson(column: { readonly name: string; readonly kind: string }): boolean;
  /** For a server that nests objects without their names. One is made for each call, and remembers what it has read. */
  names?(reader: NameReader): Names;
  /** Nested objects become their id and name, with their type under `namesType`, and choices their value. */
  shorten(value: unknown, namesType: boolean): unknown;
  /** Leaves out links, and fields that say nothing. */
  withoutPadding(row: Row): Row;
  /**
   * One value for a nested object, such as its name, or a choice's value. Any other object is given back as it is.
   * `withParent` puts a port's device before its name.
   */
  standsFor(row: Row, withParent?: boolean): unknown;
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
    /** `changes` can follow the log. */
    readonly hasCursor: boolean;
    /** The fields that `diffChange` needs. None if the log does not keep the state before a change. */
    readonly states: readonly string[];
    /** The fields to read, so that `named` works. */
    needs(fields: string[] | undefined): string[] | undefined;
    /** The entry, with a name for its object even if that is deleted. */
    named(change: Row): Row;
  };
}

/** The reads that names are looked up with. */
export interface NameReader {
  fieldsOf(type: string): Promise<string[]>;
  rows(type: string, ids: readonly Id[], fields: string[]): Promise<Row[]>;
}

/** Looks up names with a read for each type. What the token may not view stays without a name. */
export interface Names {
  /** Puts a name into each object that is nested anywhere in `value` without one. */
  addTo(value: unknown): Promise<void>;
  /** The field that names the rows of a type, and its value for each of these ids. */
  of(type: string, ids: readonly Id[]): Promise<{ field: string; byId: ReadonlyMap<Id, string> }>;
}
