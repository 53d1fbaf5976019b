import type { Row } from '../base/records.js';
import type { Dotted, Query } from '../query/query.js';
import type { Executor } from './backend.js';
import type { Includes } from './includes.js';
import type { DottedFields } from './path-rows.js';
import { present } from './present.js';

/** Turns the server's rows into the caller's: amended, redacted, with the chosen fields and what they include. */
export class Completer {
  #includes: Promise<Includes> | undefined;
  readonly #dotted = new Map<Dotted, DottedFields>();

  constructor(private readonly executor: Executor) {}

  /** A row that has been deleted since it was read may be left out. */
  async complete(query: Query, rows: readonly Row[]): Promise<Row[]> {
    return (await this.#completed(query, rows)).filter((row) => row !== undefined);
  }

  /** Starts the reads of related rows that need not wait for the query's own, of which `total` will come. */
  readAhead({ include, dotted }: Query, total: number): void {
    for (const each of [...include, ...(dotted?.query.include ?? [])])
      this.#related().then(
        (includes) => includes.readAhead(each, total),
        () => {},
      );
  }

  #related(): Promise<Includes> {
    this.#includes ??= import('./on-demand.js').then(
      ({ Includes }) => new Includes(this.executor, this.#completed.bind(this)),
    );
    return this.#includes;
  }

  async #completed(query: Query, rows: readonly Row[]): Promise<(Row | undefined)[]> {
    const { executor } = this;
    // First, since an amendment can change a link that an include follows.
    await executor.backend.verification?.amend(executor, query, rows);
    const [addPaths, ...columns] = await Promise.all([
      query.dotted && this.#pathsOf(query.dotted, rows),
      ...query.include.map(async (each) => (await this.#related()).valuesOf(query, each, rows)),
    ]);
    return rows.map((row, at) => {
      const presented = present(executor.backend, query, row);
      const own = addPaths ? addPaths(presented, at) : presented;
      if (!own || query.include.length === 0) return own;
      if (columns.some((column) => column[at] === undefined)) return undefined;
      // A copy, since an outer include may still need the link that this one replaces.
      const shown = { ...own };
      for (const [index, { relation }] of query.include.entries()) shown[relation.name] = columns[index]?.[at];
      return shown;
    });
  }

  /** Gives the function that adds the values of the dotted fields to the row at some place. */
  async #pathsOf(dotted: Dotted, rows: readonly Row[]): Promise<(own: Row, at: number) => Row | undefined> {
    const { DottedFields } = await import('./on-demand.js');
    const fields = this.#dotted.get(dotted) ?? new DottedFields(dotted);
    this.#dotted.set(dotted, fields);
    const readings = await this.#completed(
      dotted.query,
      rows.map((row) => ({ ...row })),
    );
    const values = readings.map((reading) => reading && fields.valuesIn(reading));
    return (own, at) => values[at] && fields.added(own, values[at]);
  }

  /** What to warn of once all rows have been completed. */
  warnings(): string[] {
    return [...this.#dotted.values()].flatMap((fields) => fields.warnings());
  }
}
