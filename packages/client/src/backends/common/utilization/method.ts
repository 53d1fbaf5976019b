import { advice, idiom, type Text } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../../../base/options.js';
import { collect } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import { reported, takingAdvice } from '../../../base/warnings.js';
import type { Executor, Progress } from '../../../engine/backend.js';
import { Budget } from '../../../engine/budget.js';
import { type Call, readRows } from '../../../engine/call.js';
import { executorOf } from '../../../engine/executor.js';
import type { Utilization, UtilizationList, UtilizationSettings } from '../../../methods/types/utilization.js';
import { withLimits } from '../../../query/limits.js';
import { typeIn } from '../../../query/names.js';
import type { Measure } from './reader.js';

const KEYS = ['filters', 'unchecked', 'measure', 'limit', 'limits', 'onProgress', 'onStep', 'signal'];

export type Options = Call['options'] & UtilizationSettings<unknown>;

/** The types that have a utilization, and the ways to measure each. */
export type Measures<E extends Executor> = ReadonlyMap<string, ReadonlyMap<unknown, Measure<E>>>;

/** Reads the objects that match, then what lies in them, and gives every object's figure, fullest first. */
export async function utilizationBy<E extends Executor>(
  all: Measures<E>,
  backend: E['backend'],
  name: unknown,
  options: Options = {},
): Promise<UtilizationList> {
  checkOptionKeys(options, KEYS, 'utilization');
  checkSignal(options.signal);
  const { filters, unchecked, limits, signal, onStep, limit, onProgress, measure: measureName = 'space' } = options;
  const measure = measureOf(all, typeIn(backend.typed, name).label, measureName);
  const issues = [
    ...integerIssues('limit', limit, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', onStep, 'function'),
  ];
  const warnings: Text[] = [];
  const warn = takingAdvice((warning) => void warnings.push(warning));
  const nextProgress = summedProgress(onProgress);

  const { nameField = 'display' } = measure;
  const asked = { filters, unchecked, limits, signal, onStep, fields: ['id', nameField, ...measure.fields] };
  const budget = new Budget(withLimits(backend.limits, limits));
  const call = { type: name, options: asked, issues, budget };
  const rows = await collect(readRows(backend, call, { onWarning: warn, onProgress: nextProgress() }));

  const [{ type }, server] = await Promise.all([backend.served(name, signal), backend.server(signal)]);
  const figures = await measure.figures(rows, {
    executor: executorOf(backend, { signal, budget }) as E,
    type,
    version: server.version,
    isUnfiltered: [filters, unchecked].every((conditions) => Object.keys(conditions ?? {}).length === 0),
    warn,
    nextProgress,
  });
  const results = rows.map((row, at) => ({ id: row.id, display: row[nameField], ...figures[at] }) as Utilization);
  results.sort((a, b) => b.percent - a.percent || backend.abilities.compareIds(a.id, b.id));
  return { results: results.slice(0, limit), count: results.length, ...reported(warnings) };
}

function measureOf<E extends Executor>(all: Measures<E>, label: string, name: unknown): Measure<E> {
  const measures = all.get(label);
  const measure = measures?.get(name);
  if (measure) return measure;
  const issue = measures
    ? {
        key: 'measure',
        reason: `${label} has no measure ${show(name)}.`,
        fix: `Use ${[...measures.keys()].join(' or ')}.`,
      }
    : {
        key: 'objectType',
        reason: `${label} has no utilization.`,
        fix: `Use one of ${[...all.keys()].join(', ')}.`,
      };
  throw new NetBoxError('refused', advice`${idiom('utilization')} was refused.`, { issues: [issue] });
}

/** Reports several reads as one. The total grows as each of them begins. */
function summedProgress(report: ((progress: Progress) => void) | undefined): () => (progress: Progress) => void {
  const sum = { rows: 0, total: 0 };
  return () => {
    let before = { rows: 0, total: 0 };
    return (now) => {
      sum.rows += now.rows - before.rows;
      sum.total += now.total - before.total;
      before = now;
      report?.({ ...sum });
    };
  };
}
