import { plainValue } from './cells.js';
import type { Format, Layout, Row } from './format.js';
import { Headings } from './headings.js';
import { ProgressLine } from './progress.js';
import { OutputClosed, type Streams } from './streams.js';
import { jsonText, printable } from './text.js';

type Rows = AsyncIterable<Row> | Iterable<Row>;

/** Where a read's answer goes: data to standard output, and all else to standard error. */
export class Output {
  readonly format: Exclude<Format, 'excel'>;
  readonly headings = new Headings();
  readonly isTerminal: boolean;
  readonly progress: ProgressLine;
  /** One value for a nested object in a table or CSV. It is set once the product is known. */
  standsFor: (row: Row, withParent?: boolean) => unknown = (row) => row;
  readonly #said = new Set<string>();

  constructor(
    private readonly streams: Streams,
    private readonly asked: Format | undefined,
  ) {
    this.isTerminal = streams.stdout.isTTY === true;
    this.format = asked === 'excel' ? 'csv' : (asked ?? (this.isTerminal ? 'table' : 'jsonl'));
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
    this.headings.check(layout.columns ?? []);
    if (this.format === 'table') return this.#table(rows, layout);
    if (this.format === 'csv') return this.#csv(rows, layout);
    if (this.format === 'json') return this.#array(rows);
    for await (const row of rows) await this.value(this.headings.rename(row));
  }

  /** Plain CSV is for programs. People read the other two, and a port's name alone tells them little. */
  #cell(value: unknown): unknown {
    return plainValue(value, (object) => this.standsFor(object, this.asked !== 'csv'));
  }

  async #array(rows: Rows): Promise<void> {
    let isFirst = true;
    for await (const row of rows) {
      await this.text(`${isFirst ? '[' : ','}\n  ${jsonText(this.headings.rename(row), 2).replaceAll('\n', '\n  ')}`);
      // The last line now lacks its end, and clearing the progress would erase it.
      if (this.isTerminal) this.progress.stop();
      isFirst = false;
    }
    await this.text(isFirst ? '[]\n' : '\n]\n');
  }

  async #csv(rows: Rows, layout: Layout): Promise<void> {
    const { csvLine, excelLines } = await import('./csv.js');
    // A terminal is no file for Excel, and must not be sent control characters.
    const forExcel = this.asked === 'excel' && !this.isTerminal;
    const lineOf = forExcel ? excelLines() : (values: readonly unknown[]) => csvLine(values, this.isTerminal);
    // Without the byte order mark, Excel does not read a file as UTF-8.
    const heading = (names: readonly string[]): Promise<void> =>
      this.text((forExcel ? '\uFEFF' : '') + lineOf(names.map((name) => this.headings.of(name))));
    // The heading waits for the first row, so that a refused read prints nothing.
    let columns: readonly string[] | undefined;
    for await (const row of rows) {
      if (!columns) {
        columns = layout.columns ?? Object.keys(row);
        await heading(columns);
      }
      await this.text(lineOf(columns.map((name) => this.#cell(row[name]))));
    }
    if (!columns && layout.columns) await heading(layout.columns);
  }

  async #table(rows: Rows, layout: Layout): Promise<void> {
    const all: Row[] = [];
    for await (const row of rows)
      all.push(Object.fromEntries(Object.entries(row).map(([name, value]) => [name, this.#cell(value)])));
    if (all.length === 0) return this.say('No rows.');
    const { renderTable } = await import('./table.js');
    const room = this.isTerminal ? this.streams.stdout.columns || 80 : Infinity;
    const { text, hidden } = renderTable(all, layout, room, (name) => this.headings.of(name));
    await this.text(text);
    if (hidden.length > 0)
      this.say(`note: The terminal has no room for ${hidden.join(', ')}. Use --format json or csv.`);
  }
}
