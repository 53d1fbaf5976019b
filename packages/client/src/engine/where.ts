import { type Id, idOf, type Row } from '../base/records.js';
import { show } from '../base/show.js';
import { ROWS_JUDGED_AT_ONCE } from '../plan/costs.js';
import type { Judged } from '../plan/where.js';
import { PathValues } from '../query/paths/values.js';
import type { Where } from '../query/query.js';
import { judgeOf } from '../query/where/judge.js';
import { choicesAt } from '../query/where/operands.js';
import type { Test } from '../query/where/test.js';
import type { Executor, Progress, WholeReadOptions } from './backend.js';
import { withReadings } from './needs.js';

/**
 * The rows that meet a query's `WHERE`. They are read once, with the fields that the tests need beside the query's own.
 * The tests see them as a caller would: amended, masked, and with the related rows that their paths lead to.
 */
export async function* judgedRows(
  executor: Executor,
  { wheres, rest }: Judged,
  { pageSize, onProgress }: WholeReadOptions,
  inOrder: boolean,
): AsyncGenerator<Row[]> {
  const read = withReadings(
    rest,
    wheres.map(({ query }) => query),
    executor.backend,
  );
  let [expected, judged, kept] = [0, 0, 0];
  const how = { pageSize, onProgress: ({ total }: Progress) => (expected = total) };
  const pages = inOrder ? executor.rows(read, how) : executor.rowsInAnyOrder(read, how);
  // Each batch costs a read for each relation on a path.
  const isBatched = !inOrder && wheres.some(({ query }) => query.include.length > 0);
  const judge = new Judge(executor, wheres);
  for await (const rows of isBatched ? inBatches(pages) : pages) {
    const meeting = await judge.among(rows);
    judged += rows.length;
    kept += meeting.length;
    onProgress?.({ rows: kept, total: kept + Math.max(expected - judged, 0) });
    if (meeting.length > 0) yield meeting;
  }
  if (judged !== expected || judged === 0) onProgress?.({ rows: kept, total: kept });
  await judge.finish(judged > 0);
}

class Judge {
  readonly #values = new PathValues();
  readonly #judges: ReadonlyMap<Test, (row: Row) => boolean>;
  /** The tests whose positive form some row has met. */
  readonly #met = new Set<Test>();

  constructor(
    private readonly executor: Executor,
    private readonly wheres: readonly Where[],
  ) {
    this.#judges = new Map(wheres.flatMap(({ tests }) => tests).map((test) => [test, judgeOf(test, this.#values)]));
  }

  async among(rows: readonly Row[]): Promise<Row[]> {
    let left = [...rows];
    for (const { query, tests } of this.wheres) {
      const meeting = new Set<Id>();
      for (const row of await this.executor.shown(query, left))
        if (tests.every((test) => this.#meets(row, test))) meeting.add(idOf(row));
      left = left.filter((row) => meeting.has(idOf(row)));
    }
    return left;
  }

  /** Warns of a key or a choice that no row had, since it may be misspelt. */
  async finish(hadRows: boolean): Promise<void> {
    // A type that the token may not view fails the call, even where no row leads to it.
    if (!hadRows) return void (await this.among([]));
    for (const test of this.#judges.keys()) {
      const { path, against, operator } = test;
      if (operator !== 'isNull') for (const warning of this.#values.warnings(path)) this.executor.warn(warning);
      const choices = operator === 'in' && !this.#met.has(test) ? choicesAt(path) : undefined;
      const odd = choices && !('steps' in against) && against.find((value) => value && !choices.includes(value));
      if (odd)
        this.executor.warn(`${path.name}: ${show(odd)} is not among its usual choices, and none of these rows has it.`);
    }
  }

  #meets(row: Row, test: Test): boolean {
    const isMet = this.#judges.get(test)?.(row) === true;
    if (isMet !== test.isNegated) this.#met.add(test);
    return isMet;
  }
}

async function* inBatches(pages: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  for await (const rows of pages) {
    batch = batch.concat(rows);
    if (batch.length >= ROWS_JUDGED_AT_ONCE) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}
