import { type Judgement, type Trial, unprovable } from '../finding.js';
import type { Subject } from '../subject.js';

/** Where a field's values differ, its two directions must give different orders, each with every row once. */
export function sortTrials(subject: Subject): Trial[] {
  return [...subject.type.fields].flatMap(([field, { sortable }]) =>
    sortable ? { name: `-${field}`, run: () => judge(subject, field) } : [],
  );
}

async function judge(subject: Subject, field: string): Promise<Judgement> {
  const { world, type } = subject;
  const rows = await subject.rows();
  const order = async (ordering: string): Promise<unknown[]> => {
    const options = { ...subject.conditions({}), ordering, fields: ['id'], limit: 1000 };
    return (await world.client.getObjects(type.label, options)).results.map(({ id }) => id);
  };
  const [up, down] = [await order(field), await order(`-${field}`)];
  if (world.repeats.delete(`${type.endpoint}/?fields`) || up.length !== Math.min(rows.length, 1000)) {
    return { verdict: 'wrong', detail: 'repeats or loses rows' };
  }
  if (up.join() !== down.join()) return { verdict: 'proved', evidence: 'partial' };
  // Related objects sort by their own order, in which two of them can tie.
  const identity = (value: unknown): string =>
    type.fields.get(field)?.target ? String(value === null) : JSON.stringify(value);
  const differs = new Set(rows.map((row) => identity(row[field]))).size > 1;
  return differs ? { verdict: 'ignored' } : unprovable('the rows do not differ');
}
