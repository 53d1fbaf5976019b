import { checkSignal } from '../base/abort.js';
import type { Issue } from '../base/netbox-error.js';
import type { Row } from '../base/records.js';
import type { Session } from '../instance/context.js';
import type { QueryOptions } from '../query/check.js';
import type { Query } from '../query/query.js';
import type { CountedRows, Slice } from '../sources/source.js';
import { confirmQuery } from './confirm.js';
import { Executor, type WholeReadOptions } from './executor.js';
import { present, withNeededFields } from './present.js';
import { verifyReferences } from './verify/references.js';
import { explainRejection } from './verify/rejections.js';
/** What a method hands over: its object type and options, and what it found wrong with its own options. */
export interface Call {
  readonly type: unknown;
  readonly options: QueryOptions & { signal?: AbortSignal | undefined };
  readonly issues?: readonly Issue[];
}

/*
 * The way of one call:
 *
 * 1. `confirmQuery` checks the options and makes a `Query` of them.
 * 2. The `Executor` has the query planned, and asks a source, which spells it for NetBox and sends it.
 * 3. If NetBox rejects it, `explainRejection` adds the form that works.
 * 4. `verifyReferences` looks up the names that NetBox itself does not check.
 * 5. `present` redacts each row and keeps the chosen fields.
 */

export async function readPage(
  session: Session,
  call: Call,
  slice: Slice,
): Promise<CountedRows & { warnings: string[] }> {
  const { executor, query, sent, warnings } = await begin(session, call);
  const { count, rows } = await executor.page(sent, slice).catch(async (error) => {
    throw await explainRejection(error, executor, query);
  });
  warnings.push(...(await verifyReferences(executor, query, count === 0)));
  return { count, rows: rows.map((row) => present(query, row, session.redactSecrets)), warnings };
}

export async function* readRows(
  session: Session,
  call: Call,
  { onWarning, ...how }: WholeReadOptions & { onWarning?: ((warning: string) => void) | undefined },
): AsyncGenerator<Row[]> {
  const { executor, query, sent, warnings } = await begin(session, call);
  const verify = async (isEmpty: boolean): Promise<void> => {
    for (const warning of [...warnings, ...(await verifyReferences(executor, query, isEmpty))]) onWarning?.(warning);
  };
  let isEmpty = true;
  try {
    for await (const rows of executor.rows(sent, how)) {
      if (isEmpty) await verify(false);
      isEmpty = false;
      yield rows.map((row) => present(query, row, session.redactSecrets));
    }
  } catch (error) {
    throw await explainRejection(error, executor, query);
  }
  if (isEmpty) await verify(true);
}

export async function readObject(session: Session, call: Call, id: string): Promise<Row> {
  const { executor, query, sent } = await begin(session, call);
  return present(query, await executor.byId(sent, id), session.redactSecrets);
}

async function begin(
  session: Session,
  { type, options, issues = [] }: Call,
): Promise<{ executor: Executor; query: Query; sent: Query; warnings: string[] }> {
  const executor = new Executor(session.transport, checkSignal(options.signal));
  const { query, warnings } = await confirmQuery(session, executor, type, options, issues);
  return { executor, query, sent: withNeededFields(query, session.redactSecrets), warnings };
}
