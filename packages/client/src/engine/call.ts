import type { TypeModel } from '@netbox-ts/catalog';
import type { Session } from '../backends/netbox/session.js';
import { review } from '../backends/netbox/verify/review.js';
import { anySignal, checkSignal } from '../base/abort.js';
import type { Issue } from '../base/netbox-error.js';
import type { Row } from '../base/records.js';
import type { OnWarning } from '../base/warnings.js';
import { withReach } from '../plan/meaning.js';
import type { QueryOptions } from '../query/check.js';
import { withLimits } from '../query/limits.js';
import { idsOnlyIn, type Query } from '../query/query.js';
import type { Scope } from '../query/scope.js';
import { Completer, withNeededFields } from './complete.js';
import { confirmQuery } from './confirm.js';
import { Executor, type Spent, type StepOption, type WholeReadOptions } from './executor.js';
import { firstRows } from './first-rows.js';
import type { CountedRows, Slice } from './source.js';

/** What a method hands over: its object type and options, and what it found wrong with its own options. */
export interface Call {
  readonly type: unknown;
  readonly options: QueryOptions & StepOption & { signal?: AbortSignal | undefined; limits?: unknown };
  readonly issues?: readonly Issue[];
  readonly spent?: Spent;
  /** For a method that works out its own `fields` and `include`, which it only looks into for ids and plain values. */
  readonly shape?: (type: TypeModel, scope: Scope) => Pick<QueryOptions, 'fields' | 'include'>;
}

type Warned = { onWarning?: OnWarning | undefined };

/*
 * The way of one call:
 *
 * 1. `confirmQuery` checks the options and makes a `Query` of them.
 * 2. The `Executor` works out the query's joins, has it planned, and asks a source, which spells it and sends it.
 * 3. `review` looks up the names that NetBox itself does not check, and gathers the warnings.
 * 4. The `Completer` redacts each row, keeps the chosen fields, and adds what `include` asks for.
 */

export async function readPage(
  session: Session,
  call: Call,
  slice: Slice,
): Promise<CountedRows & { warnings: string[] }> {
  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  return run(session, call, { onWarning }, async ({ executor, sent, review, complete }) => {
    const { count, rows } = await executor.page(sent, slice);
    const [completed] = await Promise.all([complete(rows), review(count === 0)]);
    return { count: count - (rows.length - completed.length), rows: completed, warnings };
  });
}

export function readCount(session: Session, call: Call, warned: Warned): Promise<number> {
  return run(session, call, warned, async ({ executor, sent, review }) => {
    const count = await executor.count(sent);
    await review(count === 0);
    return count;
  });
}

export function readAll(session: Session, call: Call, how: WholeReadOptions & Warned): Promise<Row[]> {
  return run(session, call, how, async ({ executor, sent, review, complete }) => {
    const rows = await executor.all(sent, how);
    return (await Promise.all([complete(rows), review(rows.length === 0)]))[0];
  });
}

export function readObject(session: Session, call: Call, id: string, warned: Warned): Promise<Row> {
  return run(session, call, warned, async ({ executor, sent, complete }) => {
    const read = async (): Promise<Row[]> => complete([await executor.byId(sent, id)]);
    // If the row was deleted on the way, the second read fails as it does for any missing row.
    return (await read())[0] ?? ((await read())[0] as Row);
  });
}

/** The rows in pages, holding only a few at a time. */
export async function* readRows(
  session: Session,
  call: Call,
  { anyOrder, limit, ...how }: WholeReadOptions & Warned & Pick<Slice, 'limit'> & { anyOrder?: boolean },
): AsyncGenerator<Row[]> {
  const ending = new AbortController();
  try {
    const { executor, sent, review, complete } = await begin(session, call, how, ending.signal, !anyOrder);
    let isEmpty = true;
    const pages = limit
      ? firstRows(executor, sent, limit, how)
      : anyOrder
        ? executor.rowsInAnyOrder(sent, how)
        : executor.rows(sent, how);
    for await (const rows of pages) {
      if (isEmpty) await review(false);
      isEmpty = false;
      yield await complete(rows);
    }
    if (isEmpty) await Promise.all([complete([]), review(true)]);
  } finally {
    ending.abort();
  }
}

interface Begun {
  readonly executor: Executor;
  readonly sent: Query;
  review(isEmpty: boolean): Promise<void>;
  complete(rows: readonly Row[]): Promise<Row[]>;
}

/** Once a call has ended, as when one of its steps fails, the requests of its other steps are cancelled. */
async function run<T>(session: Session, call: Call, warned: Warned, read: (begun: Begun) => Promise<T>): Promise<T> {
  const ending = new AbortController();
  try {
    return await read(await begin(session, call, warned, ending.signal));
  } finally {
    ending.abort();
  }
}

async function begin(
  session: Session,
  call: Call,
  { onWarning = session.onWarning }: Warned,
  ending: AbortSignal,
  streams = false,
): Promise<Begun> {
  const own = checkSignal(call.options.signal);
  const signal = own ? anySignal([own, ending]) : ending;
  const executor = new Executor(session, {
    signal,
    streams,
    onWarning,
    spent: call.spent,
    onStep: call.options.onStep,
    limits: withLimits(session.limits, call.options.limits),
  });
  const { query, warnings } = await confirmQuery(executor, call);
  const meant = withReach(call.shape ? idsOnlyIn(query) : query);
  const completer = new Completer(executor);
  return {
    executor,
    sent: withNeededFields(meant, session),
    complete: (rows) => completer.complete(meant, rows),
    async review(isEmpty) {
      const found = await review(executor, query, isEmpty, true);
      // Node collects an AbortSignal.timeout that only `any` refers to, so the caller's signal is named here.
      own?.throwIfAborted();
      for (const warning of [...found, ...warnings]) executor.warn(warning);
    },
  };
}
