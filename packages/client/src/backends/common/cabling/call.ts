import type { Model } from '@netbox-ts/catalog';
import { anySignal, checkSignal } from '../../../base/abort.js';
import { refuse, typeIssues } from '../../../base/options.js';
import type { Backend, Executor } from '../../../engine/backend.js';
import { Budget } from '../../../engine/budget.js';
import { executorOf } from '../../../engine/executor.js';
import type { CablingOptions } from '../../../methods/types/cabling.js';
import { withLimits } from '../../../query/limits.js';
import { DEVICE, keyOf } from './parts.js';
import { MissingRow, type Plant } from './plant.js';

export const CABLING_KEYS = ['limits', 'signal', 'onProgress', 'onStep'];

export type PlantClass = new (executor: Executor, model: Model, onRead: (rows: number) => void) => Plant;

/** A row that is deleted during the work looks like a hidden one, but only once. */
const MOST_TRIES = 4;

/** Does one call's work on a plant, under one budget. */
export async function onPlant<T>(
  backend: Backend,
  Product: PlantClass,
  { limits, signal: given, onProgress, onStep }: CablingOptions,
  work: (plant: Plant) => Promise<T>,
): Promise<T & { warnings: string[] }> {
  refuse('The read', [
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', onStep, 'function'),
  ]);
  const own = checkSignal(given);
  const budget = new Budget(withLimits(backend.limits, limits));
  const served = await backend.served(DEVICE, own);
  const missing = new Set<string>();
  let rows = 0;
  const onRead = (more: number): void => {
    rows += more;
    if (more > 0) onProgress?.({ rows, total: rows });
  };
  for (;;) {
    const ending = new AbortController();
    const warnings = [...served.warnings];
    const signal = own ? anySignal([own, ending.signal]) : ending.signal;
    const executor = executorOf(backend, { signal, budget, onWarning: (warning) => warnings.push(warning) });
    try {
      return { ...(await work(new Product(executor, served.type.model, onRead))), warnings: [...new Set(warnings)] };
    } catch (error) {
      const isNew = error instanceof MissingRow && missing.size < missing.add(keyOf(error.row)).size;
      if (!isNew || missing.size >= MOST_TRIES) throw error;
    } finally {
      ending.abort();
    }
  }
}
