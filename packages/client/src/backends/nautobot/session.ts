import type { Executor as AnyExecutor, Backend } from '../../engine/backend.js';
import type { Transport } from '../../http/types.js';
import type { RelatedList } from '../../methods/types/related.js';
import type { Server } from '../common/instance.js';
import type { Target } from '../common/related/target.js';

/** Nautobot as a back end, with what its own code needs beside that. */
export interface Session extends Backend {
  readonly transport: Transport;
  /** The SDL that the caller's types came from; absent for `connect()`. */
  readonly typedGraphql: (() => Promise<string>) | undefined;
  /** Reads the status on first use and hourly. */
  server(signal?: AbortSignal): Promise<Server>;
  /** Answers a checked `getRelated`. */
  related(target: Target, limit: number | undefined): Promise<Partial<RelatedList> & Pick<RelatedList, 'results'>>;
}

/** An executor on Nautobot, whose ids are text. */
export type Executor = AnyExecutor<Session, string>;
