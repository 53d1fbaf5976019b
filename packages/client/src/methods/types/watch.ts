import type { SignalOption } from './options.js';

/** The answer of `changes`. */
export interface Changes<Change> {
  /** In the order of their ids. One whose transaction committed late comes before the newer ones. */
  changes: Change[];
  /** Give it to the next call. */
  cursor: string;
  /** `limit` has held some back. */
  hasMore: boolean;
  warnings: string[];
}

export interface ChangesOptions<Name> extends SignalOption {
  /** From the last call. Without one there are no changes, and the cursor is that of now. */
  cursor?: string | null | undefined;
  /** Only the changes to this type, or these. Default: all. */
  objectType?: Name | readonly Name[];
  /** The most new changes; those that committed late come on top. Default: no limit. */
  limit?: number | undefined;
}

/** What a refresh has found. */
export interface Delta<Row> {
  added: Row[];
  changed: { before: Row; after: Row }[];
  /** As they were last seen. */
  removed: Row[];
}

/** Plain JSON that holds a watch's rows and no token. Store it whole; only `format` is for you to read. */
export interface WatchState {
  readonly format: number;
  readonly [part: string]: unknown;
}

export interface WatchOptions {
  /** Goes on from this state. `rows` are then the saved ones until the first refresh. */
  state?: WatchState | null | undefined;
  /** A refresh reads all rows if the last whole read is this many milliseconds old. Default: one hour. */
  wholeEvery?: number | undefined;
  /** Whether each refresh also looks for writes that the change log missed, with a request for each type. Default: true. */
  checkUnlogged?: boolean | undefined;
}

export interface RefreshOptions extends SignalOption {
  /** Reads all rows, whatever the change log says. */
  whole?: boolean | undefined;
}

export interface PollOptions extends SignalOption {
  /** Milliseconds from the end of one refresh to the next. Default: 30,000. */
  every?: number | undefined;
}

/** The answer to a read, which can be kept current. */
export interface Watch<Row> {
  /** What `getAll` would have given at the last refresh. */
  readonly rows: readonly Row[];
  /** Brings `rows` up to date. If it fails or is cancelled, nothing has changed. */
  refresh(options?: RefreshOptions): Promise<Delta<Row>>;
  /** Refreshes now and then again and again, and yields each delta that is not empty. */
  poll(options?: PollOptions): AsyncGenerator<Delta<Row>, void, undefined>;
  state(): WatchState;
}
