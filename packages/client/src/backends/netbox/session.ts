import type { TypeModel } from '@netbox-ts/catalog';
import type { Executor as AnyExecutor, Backend } from '../../engine/backend.js';
import type { Transport } from '../../http/types.js';
import type { RelatedList } from '../../methods/types/related.js';
import type { Server } from '../common/instance.js';

export type { Server };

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
  readonly prefixLength?: number | undefined;
}

export type RelatedAnswer = Partial<RelatedList> & Pick<RelatedList, 'results'>;
