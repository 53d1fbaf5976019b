import type { Progress } from 'netbox-ts/live';
import type { Sink } from './streams.js';

const EVERY_MS = 500;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal that says how far a long read has come. A short read shows none. */
export class ProgressLine {
  #text = 'Asking the server';
  #isShown = false;
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(private readonly sink: Sink) {
    if (sink.isTTY && process.env.TERM !== 'dumb') this.#timer = setInterval(() => this.#draw(), EVERY_MS).unref();
  }

  say(text: string): void {
    this.#text = text;
  }

  readonly onProgress = ({ rows, total }: Progress): void => {
    this.say(`Read ${rows.toLocaleString('en')} of ${total.toLocaleString('en')} rows`);
  };

  /** Makes way for other text. The line comes back if the read goes on. */
  clear(): void {
    if (this.#isShown) this.sink.write(CLEAR_LINE);
    this.#isShown = false;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.clear();
  }

  #draw(): void {
    // A line that wraps could not be cleared.
    this.sink.write(`${CLEAR_LINE}${`${this.#text}...`.slice(0, (this.sink.columns || 80) - 1)}`);
    this.#isShown = true;
  }
}
