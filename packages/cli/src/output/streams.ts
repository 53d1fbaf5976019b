import type { Readable, Writable } from 'node:stream';

export type Sink = Writable & { isTTY?: boolean; columns?: number };

/** The process's three streams, or a test's. */
export interface Streams {
  readonly stdin: Readable & { isTTY?: boolean };
  readonly stdout: Sink;
  readonly stderr: Sink;
}

/** Standard output takes no more. `main.ts` hears why from the stream itself. */
export class OutputClosed extends Error {}
