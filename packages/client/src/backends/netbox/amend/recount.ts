import type { TypeModel } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { bare, type Query, queryOf, rawTerm } from '../../../query/query.js';
import { rowId } from '../ids.js';
import type { Executor } from '../session.js';

/** Replaces, in place, the counts that NetBox can get wrong with counts of the rows themselves. */
export async function recount(executor: Executor, { type, fields }: Query, rows: readonly Row[]): Promise<void> {
  const doubtful = [...type.fields].flatMap(([name, { recount: how }]) =>
    how && typeof rows[0]?.[name] === 'number' && (fields?.includes(name) ?? true) ? { name, how } : [],
  );
  if (doubtful.length === 0) return;
  const parents = await parentIds(executor, type, rows);
  const counts = doubtful.flatMap(({ name, how }) => {
    const counted = type.model.type(how.type);
    const rule = counted?.filters.get(how.by);
    const isSuspect = (row: Row): boolean => parents.has(row.id);
    return rows.filter(isSuspect).map(async (row) => {
      if (!counted || !rule) return;
      // NetBox's own counts take no notice of rights, so a token that may not count keeps NetBox's figure.
      const count = await orIfForbidden(
        executor.count(queryOf(counted, { terms: [{ rule, values: [String(row.id)] }] })),
        undefined,
      );
      row[name] = count ?? row[name];
    });
  });
  await Promise.all(counts);
}

async function parentIds(executor: Executor, type: TypeModel, rows: readonly Row[]): Promise<Set<unknown>> {
  const children = await executor.step(
    bare(queryOf(type, { terms: [rawTerm('parent_id', rows.map(rowId), 'any')] }), ['parent']),
  );
  return new Set(children.map(({ parent }) => (parent as Row | null)?.id));
}
