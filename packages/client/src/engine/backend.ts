import type { CustomField, Model, Text, TypeModel } from '@netbox-ts/catalog';
import type { Id, Row } from '../base/records.js';
import type { OnWarning, Warn } from '../base/warnings.js';
import type { Abilities, Ground } from '../plan/abilities.js';
import type { Matches } from '../plan/parts.js';
import type { Limits } from '../query/limits.js';
import type { Include, Query } from '../query/query.js';
import type { Scope } from '../query/scope.js';
import type { Budget } from './budget.js';
import type { CountedRows, Opening, Slice, Source } from './source.js';

/* The seam between the engine and a product. The engine calls a `Backend`, which makes its side reads on an `Executor`. */

/** All that is known of one product, as one token reaches it. */
export interface Backend {
  /** The model that the caller's types came from. */
  readonly typed: Model;
  /** Who answers. It fails if the server cannot be reached. */
  server(signal?: AbortSignal): Promise<{ readonly version: string }>;
  /** A type as the answering server has it. An unknown name is refused before any request. */
  served(name: unknown, signal?: AbortSignal): Promise<Served>;
  /** The definitions that this token may read now, which can be none or only some. */
  customFields(options?: { signal?: AbortSignal | undefined }): Promise<readonly CustomField[]>;
  /** The server's id for each object type; it is asked again if one of `labels` is not among them. */
  contentTypeIds(labels: readonly string[], signal?: AbortSignal): Promise<ReadonlyMap<string, Id>>;
  /** A caller's id as text. It refuses what cannot be an id. */
  checkId(id: unknown): string;
  readonly abilities: Abilities;
  readonly search: Search;
  source(opening: Opening): Source;
  /** Absent where the rows are taken as they are. */
  readonly verification: Verification | undefined;
  readonly secrets: Secrets;
  /** Removes, in place, what the server sends in a row and does not mean. */
  tidy(row: Row): Row;
  /** The client's own settings, which a call may override. */
  readonly limits: Limits;
  readonly onWarning: OnWarning;
}

/** How text is looked for in several types. */
export interface Search {
  /** The filter that takes the text. */
  readonly filter: string;
  /** The types that are asked when the caller names none. */
  readonly types: readonly string[];
  /** These are then asked too, where the server has them and the token may view them. */
  readonly further: readonly string[];
}

export interface Served {
  readonly type: TypeModel;
  /** A sentence on how the server's release differs from that of the caller's types. */
  readonly gap: string;
  /** How to get the types of that release. */
  readonly otherTypes: string;
  /** What every read of this server should be warned of. */
  readonly warnings: readonly string[];
}

/** The side reads that show where the server would answer wrongly, and what is done about it. */
export interface Verification {
  /** The definitions that the keys name as they are now, also those that the token may not read. */
  customFields(executor: Executor, keys: Scope['customKeys']): Promise<{ fields: CustomField[]; warnings: string[] }>;
  /** The names of a type's custom fields, as its rows show them. */
  customNames(executor: Executor, type: TypeModel): Promise<string[]>;
  /** The query to ask in place of the caller's. It refuses one that has no right answer. */
  confirm(executor: Executor, query: Query): Promise<Query>;
  /** The error to throw for one that the server gave for these queries. */
  explain(executor: Executor, queries: readonly Query[], error: unknown): Promise<unknown>;
  /** Refuses an answered read that names something which does not exist, and gives its warnings. */
  review(executor: Executor, query: Query, isEmpty: boolean): Promise<Text[]>;
  /** The fields that `amend` needs beside those of the query. */
  needs(query: Query): readonly string[];
  /** Corrects values in place, or warns of them. */
  amend(executor: Executor, query: Query, rows: readonly Row[]): Promise<void>;
  /** Fails where one of `lists`, which has the far rows that name each of `rows`, is known to lack a hidden row. */
  confirmLists?(executor: Executor, near: Query, include: Include, rows: readonly Row[], lists: Row[][]): Promise<void>;
  /** Fails where a hidden row of `type` may hold a row more closely than one of `found`. Null is "none holds it". */
  confirmContainers?(executor: Executor, type: TypeModel, found: readonly (Id | null)[]): Promise<void>;
}

export interface Secrets {
  /** Whether a type has secrets, masked or not. No message quotes the values of its filters. */
  areIn(label: string): boolean;
  /** Absent where the client shows secrets. */
  readonly masking: Masking | undefined;
}

export interface Masking {
  /**
   * Whether a filter or a sort of this name would reveal a secret, guess by guess. With `isMasked`, `name` is a path
   * that the client reads in masked rows, and the question is whether it leads to a secret.
   */
  reveals(label: string, name: string, isMasked?: boolean): boolean;
  /** The fields that `mask` needs beside these. */
  needs(label: string, fields: readonly string[] | undefined): readonly string[];
  /** A copy of the row without its secrets, or those of the objects nested in it. */
  mask(label: string, row: Row): Row;
}

/** How far a whole read has come. */
export interface Progress {
  /** The rows so far. */
  rows: number;
  /** The rows expected. It can change during the read, and equals `rows` in the last report. */
  total: number;
}

/** How a whole read runs. */
export interface WholeReadOptions {
  /** The most rows in one request; the server may allow fewer. Default: 1,000. */
  pageSize?: number | undefined;
  /** Called after each page. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** For a read that can have joins. */
export interface StepOption {
  /** Told the number of rows in each page that a join's steps read. They come before `onProgress`, which leaves them out. */
  onStep?: ((rows: number) => void) | undefined;
}

/** Runs the queries of one call: the caller's own, the steps of its joins, and the side reads that check it. */
export interface Executor<B extends Backend = Backend, I extends Id = Id> {
  readonly backend: B;
  readonly signal: AbortSignal | undefined;
  readonly budget: Budget;
  readonly source: Source;
  /** Adds a warning to the call's, unless it has that one already. */
  readonly warn: Warn;
  /** An executor with a budget of its own, for a mere check that must not use up the call's. */
  aside(): Executor<B, I>;
  ground(query: Query): Ground;
  page(query: Query, slice: Slice): Promise<CountedRows>;
  count(query: Query): Promise<number>;
  /** Every row, once, in pages and in the query's order. */
  rows(query: Query, options?: WholeReadOptions): AsyncGenerator<Row[]>;
  /** Every row, once, in whatever order is fastest. */
  rowsInAnyOrder(query: Query, options?: WholeReadOptions): AsyncGenerator<Row[]>;
  /** Every row, in the query's order. */
  all(query: Query, options?: WholeReadOptions): Promise<Row[]>;
  /** The rows of one step of a join, which has a limit of its own since they stay in memory. */
  step(query: Query): Promise<Row[]>;
  ids(query: Query): Promise<I[]>;
  idsIn(matches: Matches): Promise<I[]>;
  /** Copies of the rows as a caller of `reading` would get them: amended, masked, and with what it includes. */
  shown(reading: Query, rows: readonly Row[]): Promise<Row[]>;
}
