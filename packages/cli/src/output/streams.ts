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

/** Resolves once the stream has taken the text, so that a slow reader slows the reads from NetBox. */
export function write(sink: Sink, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    sink.write(text, (error) => (error ? reject(new OutputClosed()) : resolve()));
  });
}
