import type { TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from 'netbox-ts/live';
import type { Finding } from './judge.js';
import type { World } from './world.js';

/** Where a field's values differ, its two directions must give different orders, each with every row once. */
export async function judgeSort(world: World, type: TypeModel, field: string): Promise<Omit<Finding, 'name'>> {
  const rows = await world.rows(type.label);
  const order = async (ordering: string): Promise<unknown[]> =>
    (
      await world.client.getObjects(type.label, {
        unchecked: world.scope(type.label),
        ordering,
        fields: ['id'],
        limit: 1000,
      })
    ).results.map(({ id }) => id);
  try {
    const [up, down] = [await order(field), await order(`-${field}`)];
    if (world.repeats.delete(`${type.endpoint}/?fields`) || up.length !== Math.min(rows.length, 1000)) {
      return { verdict: 'wrong', detail: 'repeats or loses rows' };
    }
    if (up.join() !== down.join()) return { verdict: 'filtering', evidence: 'partial' };
  } catch (error) {
    if (error instanceof NetBoxError && error.code === 'server_error')
      return { verdict: 'crashing', detail: error.message };
    throw error;
  }
  // Related objects sort by their own order, in which two of them can tie.
  const identity = (value: unknown): string =>
    type.fields.get(field)?.target ? String(value === null) : JSON.stringify(value);
  return { verdict: new Set(rows.map((row) => identity(row[field]))).size > 1 ? 'ignored' : 'unprovable' };
}
