import { once } from 'node:events';
import type { Task } from './task.js';

interface Started {
  /** What to print on standard output. */
  lines: string[];
  stop(): Promise<void>;
}

/** The life of a command that starts a server and keeps it until a signal comes. */
export async function serveUntilInterrupted(product: string, start: (task: Task) => Promise<Started>): Promise<void> {
  const interruption = new AbortController();
  const { signal } = interruption;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

  try {
    const { lines, stop } = await start({ signal, log: console.error });
    console.log(lines.join('\n'));
    console.error(`${product} is running. Ctrl-C stops it and discards its data.`);
    if (!signal.aborted) await once(signal, 'abort');
    await stop();
  } catch (error) {
    if (!signal.aborted) console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

export function parsePort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const port = Number(text);
  if (Number.isInteger(port) && port >= 1024 && port <= 65535) return port;
  throw new Error('--port takes a whole number from 1024 to 65535.');
}
