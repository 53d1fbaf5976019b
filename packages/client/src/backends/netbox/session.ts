import type { Model, TypeModel } from '@netbox-ts/catalog';
import type { Executor as AnyExecutor, Backend } from '../../engine/backend.js';
import type { Transport } from '../../http/types.js';
import type { RelatedList } from '../../methods/types/related.js';

/** The NetBox that answers, as of the last look at its status. */
export interface Server {
  /** The release, such as `4.3.3`. */
  readonly version: string;
  readonly plugins: Readonly<Record<string, string>>;
  /**
   * Whether the types were generated from this release and these plugins. Always true under `schema: 'bundled'`, and
   * never for `connect()`.
   */
  readonly matchesTypes: boolean;
  /** The same object for every call and token until the server changes, so it can key a cache. */
  readonly identity: object;
  /** The model to check against: the typed one, or the instance's own, which is loaded on first use. */
  model(signal?: AbortSignal): Promise<Model>;
}

/** NetBox as a back end, with what its own code needs beside that. */
export interface Session extends Backend {
  readonly transport: Transport;
  /** The SDL that the caller's types came from; absent for `connect()` and for a snapshot without GraphQL. */
  readonly typedGraphql: (() => Promise<string>) | undefined;
  /** Reads the status on first use and hourly. Refuses a `branch` that the server would ignore. */
  server(signal?: AbortSignal): Promise<Server>;
  /** Answers a checked `getRelated`. */
  related(target: Target, limit: number | undefined): Promise<RelatedAnswer>;
}

/** An executor on NetBox, whose ids are numbers. */
export type Executor = AnyExecutor<Session, number>;

/** A related read that passed every check. */
export interface Target {
  readonly executor: Executor;
  readonly server: Server;
  readonly type: TypeModel;
  readonly id: string;
  readonly action: string;
}

export type RelatedAnswer = Partial<RelatedList> & Pick<RelatedList, 'results'>;
