import { plainValue } from './cells.js';
import type { Format, Layout, Row } from './format.js';
import { ProgressLine } from './progress.js';
import { OutputClosed, type Streams } from './streams.js';
import { jsonText, printable } from './text.js';

type Rows = AsyncIterable<Row> | Iterable<Row>;

/** Where a read's answer goes: data to standard output, and all else to standard error. */
export class Output {
  readonly format: Format;
  readonly isTerminal: boolean;
  readonly progress: ProgressLine;
  /** One value for a nested object in a table or CSV. It is set once the product is known. */
  standsFor = (row: Row): unknown => row;
  readonly #said = new Set<string>();

  constructor(
    private readonly streams: Streams,
    format: Format | undefined,
  ) {
    this.isTerminal = streams.stdout.isTTY === true;
    this.format = format ?? (this.isTerminal ? 'table' : 'jsonl');
    this.progress = new ProgressLine(streams.stderr);
  }

  /** Whether the format has columns, and so needs flat rows. */
  get isFlat(): boolean {
    return this.format === 'table' || this.format === 'csv';
  }

  /** Says each line once. */
  say(line: string): void {
    if (this.#said.has(line)) return;
    this.#said.add(line);
    this.progress.clear();
    this.streams.stderr.write(`${printable(line)}\n`);
  }

  /** One JSON value, such as a count. */
  value(value: unknown, indent = this.format === 'jsonl' ? 0 : 2): Promise<void> {
    return this.text(`${jsonText(value, indent)}\n`);
  }

  /** Resolves once the stream has taken the text, so that a slow reader slows the reads from the server. */
  text(text: string): Promise<void> {
    if (this.isTerminal) this.progress.clear();
    return new Promise((resolve, reject) => {
      this.streams.stdout.write(text, (error) => (error ? reject(new OutputClosed()) : resolve()));
    });
  }

  /** Every format but the table writes each row as it comes. */
  async rows(rows: Rows, layout: Layout = {}): Promise<void> {
    if (this.format === 'table') return this.#table(rows, layout);
    if (this.format === 'csv') return this.#csv(rows, layout);
    if (this.format === 'json') return this.#array(rows);
    for await (const row of rows) await this.value(row);
  }

  async #array(rows: Rows): Promise<void> {
    let isFirst = true;
    for await (const row of rows) {
      await this.text(`${isFirst ? '[' : ','}\n  ${jsonText(row, 2).replaceAll('\n', '\n  ')}`);
      // The last line now lacks its end, and clearing the progress would erase it.
      if (this.isTerminal) this.progress.stop();
      isFirst = false;
    }
    await this.text(isFirst ? '[]\n' : '\n]\n');
  }

  async #csv(rows: Rows, layout: Layout): Promise<void> {
    const { csvLine } = await import('./csv.js');
    const line = (values: readonly unknown[]): Promise<void> => this.text(csvLine(values, this.isTerminal));
    // The heading waits for the first row, so that a refused read prints nothing.
    let columns: readonly string[] | undefined;
    for await (const row of rows) {
      if (!columns) {
        columns = layout.columns ?? Object.keys(row);
        await line(columns);
      }
      await line(columns.map((name) => plainValue(row[name], this.standsFor)));
    }
    if (!columns && layout.columns) await line(layout.columns);
  }

  async #table(rows: Rows, layout: Layout): Promise<void> {
    const all: Row[] = [];
    for await (const row of rows)
      all.push(
        Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plainValue(value, this.standsFor)])),
      );
    if (all.length === 0) return this.say('No rows.');
    const { renderTable } = await import('./table.js');
    const { text, hidden } = renderTable(all, layout, this.isTerminal ? this.streams.stdout.columns || 80 : Infinity);
    await this.text(text);
    if (hidden.length > 0)
      this.say(`note: The terminal has no room for ${hidden.join(', ')}. Use --format json or csv.`);
  }
}
