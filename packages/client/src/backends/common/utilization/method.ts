import { advice, idiom, type Text } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../../../base/options.js';
import { collect, idOf, type Row } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import { type OnWarning, reported, takingAdvice } from '../../../base/warnings.js';
import type { Backend, Executor, Progress } from '../../../engine/backend.js';
import { Budget } from '../../../engine/budget.js';
import { type Call, readAll, readRows } from '../../../engine/call.js';
import { executorOf } from '../../../engine/executor.js';
import { CONDITION_KEYS } from '../../../methods/lists.js';
import type { Utilization, UtilizationList, UtilizationSettings } from '../../../methods/types/utilization.js';
import { withLimits } from '../../../query/limits.js';
import { typeIn } from '../../../query/names.js';
import { orderingTerms } from '../../../query/selection.js';
import { byFigures, rankingIssues } from './ranking.js';
import type { Measure } from './reader.js';

const PAGE_KEYS = ['minPercent', 'ordering', 'limit', 'offset', 'fields', 'include'];
const KEYS = [...CONDITION_KEYS, 'measure', ...PAGE_KEYS, 'onProgress', 'onStep'];

/** 29 of 100 comes to 28.999999999999996 percent, and must still reach 29. */
const ROUNDING = 1e-13;

export type Options = Call['options'] & UtilizationSettings<unknown>;

/** The types that have a utilization, and the ways to measure each. */
export type Measures<E extends Executor> = ReadonlyMap<string, ReadonlyMap<unknown, Measure<E>>>;

/** Reads the objects that match, then what lies in them, and gives a page of their figures. */
export async function utilizationBy<E extends Executor>(
  all: Measures<E>,
  backend: E['backend'],
  name: unknown,
  options: Options = {},
): Promise<UtilizationList> {
  checkOptionKeys(options, KEYS, 'utilization');
  checkSignal(options.signal);
  const { filters, unchecked, limits, signal, onStep, onProgress, measure: measureName = 'space' } = options;
  const { minPercent = 0, limit = Infinity, offset = 0 } = options;
  const order = orderingTerms(options.ordering);
  const measure = measureOf(all, typeIn(backend.typed, name).label, measureName);
  const issues = [
    ...integerIssues('limit', options.limit, 1),
    ...integerIssues('offset', offset, 0),
    ...rankingIssues(order, minPercent),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', onStep, 'function'),
  ];
  const warnings: Text[] = [];
  const warn = takingAdvice((warning) => void warnings.push(warning));
  const nextProgress = summedProgress(onProgress);
  // A read of no rows checks the fields, so that a mistake in them does not wait for the measuring.
  await withFields(backend, name, options, [], () => {});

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
  const ranking = byFigures(order as string[]);
  const ranked = rows
    .map((row, at) => ({ id: row.id, display: row[nameField], ...figures[at] }) as Utilization)
    .filter(({ percent }) => percent >= minPercent - ROUNDING)
    .sort((a, b) => ranking(a, b) || backend.abilities.compareIds(a.id, b.id));
  const end = offset + limit;
  const results = await withFields(backend, name, options, ranked.slice(offset, end), warn);
  return { results, count: ranked.length, nextOffset: end < ranked.length ? end : null, ...reported(warnings) };
}

/** The results with what `fields` and `include` ask for. An object that has been deleted meanwhile is left out. */
async function withFields(
  backend: Backend,
  type: unknown,
  { fields, include, limits, signal }: Options,
  results: Utilization[],
  onWarning: OnWarning,
): Promise<Utilization[]> {
  if (fields === undefined && include === undefined) return results;
  const named = fields === undefined || Array.isArray(fields) ? [...new Set(['id', ...(fields ?? [])])] : fields;
  const options = { filters: { id: results.map(({ id }) => id) }, fields: named, include, limits, signal };
  const rows = new Map((await readAll(backend, { type, options }, { onWarning })).map((row) => [idOf(row), row]));
  return results.flatMap(({ id, display, ...figure }) => {
    const row: Row | undefined = rows.get(id);
    return row ? Object.assign({ id, display }, row, figure) : [];
  });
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
