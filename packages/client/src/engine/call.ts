import type { Text } from '@netbox-ts/catalog';
import { anySignal, checkSignal } from '../base/abort.js';
import type { Row } from '../base/records.js';
import { type OnWarning, takingAdvice } from '../base/warnings.js';
import { PAGE_SIZE } from '../plan/costs.js';
import { valueWarnings } from '../query/filters/warnings.js';
import { withLimits } from '../query/limits.js';
import { everyQuery, matchesNothing, type Query } from '../query/query.js';
import type { Backend, Executor, Progress, StepOption, WholeReadOptions } from './backend.js';
import { Budget } from './budget.js';
import { Completer } from './complete.js';
import { confirmQuery, type Question } from './confirm.js';
import { executorOf } from './executor.js';
import { firstRows } from './first-rows.js';
import { withNeededFields } from './needs.js';
import type { CountedRows, Slice } from './source.js';

export interface Call extends Question {
  readonly options: Question['options'] & StepOption & { signal?: AbortSignal | undefined; limits?: unknown };
  /** For a call that is part of a larger one. */
  readonly budget?: Budget;
}

type Warned = { onWarning?: OnWarning | undefined };

/*
 * The way of one call:
 *
 * 1. `confirmQuery` checks the options and makes a `Query` of them.
 * 2. The `Executor` runs the plan of the query's joins, and asks the back end's source for what is left.
 * 3. `review` has the back end look up the names that the server does not check, and gathers the warnings.
 * 4. The `Completer` has each row amended and masked, keeps the chosen fields, and adds what `include` asks for.
 */

export async function readPage(
  backend: Backend,
  call: Call,
  slice: Slice,
): Promise<CountedRows & { warnings: Text[] }> {
  const warnings: Text[] = [];
  const onWarning = takingAdvice((warning) => void warnings.push(warning));
  return run(backend, call, { onWarning }, async ({ executor, sent, review, complete }) => {
    const { count, rows } = await executor.page(sent, slice);
    const [completed] = await Promise.all([complete(rows), review(count === 0)]);
    return { count: count - (rows.length - completed.length), rows: completed, warnings };
  });
}

export function readCount(backend: Backend, call: Call, warned: Warned): Promise<number> {
  return run(backend, call, warned, async ({ executor, sent, review }) => {
    const count = await executor.count(sent);
    await review(count === 0);
    return count;
  });
}

export function readAll(backend: Backend, call: Call, how: WholeReadOptions & Warned): Promise<Row[]> {
  return run(backend, call, how, async ({ executor, sent, review, complete, readAhead }) => {
    const onProgress = (progress: Progress): void => {
      if (progress.total > PAGE_SIZE) readAhead(progress.total);
      how.onProgress?.(progress);
    };
    const rows = await executor.all(sent, { ...how, onProgress });
    return (await Promise.all([complete(rows), review(rows.length === 0)]))[0];
  });
}

export function readObject(backend: Backend, call: Call, id: string, warned: Warned): Promise<Row> {
  return run(backend, call, warned, async ({ executor, sent, complete }) => {
    const read = async (): Promise<Row[]> => complete([await executor.source.byId(sent, id)]);
    // If the row was deleted on the way, the second read fails as it does for any missing row.
    return (await read())[0] ?? ((await read())[0] as Row);
  });
}

/** The rows in pages, holding only a few at a time. */
export async function* readRows(
  backend: Backend,
  call: Call,
  { limit, ...how }: WholeReadOptions & Warned & Pick<Slice, 'limit'>,
): AsyncGenerator<Row[]> {
  const ending = new AbortController();
  try {
    const begun = await begin(backend, call, how, ending.signal, true);
    const { executor, sent } = begun;
    yield* completedPages(begun, limit ? firstRows(executor, sent, limit, how) : executor.rows(sent, how));
    begun.finish();
  } finally {
    ending.abort();
  }
}

/** The server's pages as the caller's. The review comes before the first of them. */
export async function* completedPages({ review, complete }: Begun, pages: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  let isEmpty = true;
  for await (const rows of pages) {
    if (isEmpty) await review(false);
    isEmpty = false;
    yield await complete(rows);
  }
  if (isEmpty) await Promise.all([complete([]), review(true)]);
}

interface Begun {
  readonly executor: Executor;
  /** The caller's question, and what is asked of the back end for it. */
  readonly query: Query;
  readonly sent: Query;
  review(isEmpty: boolean): Promise<void>;
  complete(rows: readonly Row[]): Promise<Row[]>;
  /** Starts to read the small types that `complete` will need. */
  readAhead(total: number): void;
  /** Gives the warnings that need all the rows. */
  finish(): void;
}

/** Once a call has ended, as when one of its steps fails, the requests of its other steps are cancelled. */
export async function run<T>(
  backend: Backend,
  call: Call,
  warned: Warned,
  read: (begun: Begun) => Promise<T>,
): Promise<T> {
  const ending = new AbortController();
  try {
    const begun = await begin(backend, call, warned, ending.signal);
    const result = await read(begun);
    begun.finish();
    return result;
  } finally {
    ending.abort();
  }
}

async function begin(
  backend: Backend,
  call: Call,
  { onWarning = backend.onWarning }: Warned,
  ending: AbortSignal,
  streams = false,
): Promise<Begun> {
  const own = checkSignal(call.options.signal);
  const executor = executorOf(backend, {
    signal: own ? anySignal([own, ending]) : ending,
    budget: call.budget ?? new Budget(withLimits(backend.limits, call.options.limits)),
    streams,
    onWarning,
    onStep: call.options.onStep,
  });
  const { query, warnings } = await confirmQuery(executor, call);
  const isPlain = query.joins.length + query.include.length === 0 && !query.groups;
  const meant = isPlain ? query : (await import('./on-demand.js')).withReach(query);
  const completer = new Completer(executor);
  return {
    executor,
    query,
    sent: withNeededFields(meant, backend),
    complete: (rows) => completer.complete(meant, rows),
    readAhead: (total) => completer.readAhead(meant, total),
    finish: () => completer.warnings().forEach(executor.warn),
    async review(isEmpty) {
      const found = (await backend.verification?.review(executor, query, isEmpty)) ?? [];
      own?.throwIfAborted();
      const onValues = [...everyQuery(query)]
        .filter((each) => !matchesNothing(each))
        .flatMap(({ type, terms }) => terms.flatMap((term) => valueWarnings(type, term, isEmpty)));
      for (const warning of [...found, ...onValues, ...warnings]) executor.warn(warning);
    },
  };
}
