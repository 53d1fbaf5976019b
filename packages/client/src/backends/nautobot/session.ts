import type { Executor as AnyExecutor, Backend } from '../../engine/backend.js';
import type { Transport } from '../../http/types.js';
import type { Server } from '../common/instance.js';

/** Nautobot as a back end, with what its own code needs beside that. */
export interface Session extends Backend {
  readonly transport: Transport;
  /** The SDL that the caller's types came from; absent for `connect()`. */
  readonly typedGraphql: (() => Promise<string>) | undefined;
  /** Reads the status on first use and hourly. */
  server(signal?: AbortSignal): Promise<Server>;
}

/** An executor on Nautobot, whose ids are text. */
export type Executor = AnyExecutor<Session, string>;
