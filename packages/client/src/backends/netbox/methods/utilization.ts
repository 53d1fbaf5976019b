import { advice, idiom, type Text } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../../../base/options.js';
import { collect } from '../../../base/records.js';
import { show } from '../../../base/show.js';
import { reported, takingAdvice } from '../../../base/warnings.js';
import type { Progress } from '../../../engine/backend.js';
import { Budget } from '../../../engine/budget.js';
import { type Call, readRows } from '../../../engine/call.js';
import { executorOf } from '../../../engine/executor.js';
import type { Utilization, UtilizationList, UtilizationSettings } from '../../../methods/types/utilization.js';
import { withLimits } from '../../../query/limits.js';
import { typeIn } from '../../../query/names.js';
import { servedType } from '../instance/served-type.js';
import type { Session } from '../session.js';
import { aggregates, prefixes } from '../utilization/prefixes.js';
import { rackPower } from '../utilization/rack-power.js';
import { rackSpace } from '../utilization/rack-space.js';
import { ranges } from '../utilization/ranges.js';
import type { Measure } from '../utilization/reader.js';
import { vlanGroups } from '../utilization/vlan-groups.js';

/** The types that NetBox shows a utilization for, and the ways to measure each. */
const MEASURES: ReadonlyMap<string, ReadonlyMap<unknown, Measure>> = new Map([
  ['ipam.prefix', new Map([['space', prefixes]])],
  ['ipam.aggregate', new Map([['space', aggregates]])],
  ['ipam.iprange', new Map([['space', ranges]])],
  ['ipam.vlangroup', new Map([['space', vlanGroups]])],
  ['dcim.rack', new Map(Object.entries({ space: rackSpace, power: rackPower }))],
]);

const KEYS = ['filters', 'unchecked', 'measure', 'limit', 'limits', 'onProgress', 'onStep', 'signal'];

type Options = Call['options'] & UtilizationSettings<unknown>;

/** Reads the objects that match, then what lies in them, and gives every object's figure, fullest first. */
export async function utilization(session: Session, name: unknown, options: Options = {}): Promise<UtilizationList> {
  checkOptionKeys(options, KEYS, 'utilization');
  checkSignal(options.signal);
  const { filters, unchecked, limits, signal, onStep, limit, onProgress, measure: measureName = 'space' } = options;
  const measure = measureOf(typeIn(session.typed, name).label, measureName);
  const issues = [
    ...integerIssues('limit', limit, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', onStep, 'function'),
  ];
  const warnings: Text[] = [];
  const warn = takingAdvice((warning) => void warnings.push(warning));
  const nextProgress = summedProgress(onProgress);

  const asked = { filters, unchecked, limits, signal, onStep, fields: ['id', 'display', ...measure.fields] };
  const budget = new Budget(withLimits(session.limits, limits));
  const call = { type: name, options: asked, issues, budget };
  const rows = await collect(readRows(session, call, { onWarning: warn, onProgress: nextProgress() }));

  const { type, server } = await servedType(session, name, signal);
  const figures = await measure.figures(rows, {
    executor: executorOf(session, { signal, budget }),
    type,
    version: server.version,
    isUnfiltered: [filters, unchecked].every((conditions) => Object.keys(conditions ?? {}).length === 0),
    warn,
    nextProgress,
  });
  const results = rows.map(({ id, display }, at) => ({ id, display, ...figures[at] }) as Utilization);
  results.sort((a, b) => b.percent - a.percent || a.id - b.id);
  return { results: results.slice(0, limit), count: results.length, ...reported(warnings) };
}

function measureOf(label: string, name: unknown): Measure {
  const measures = MEASURES.get(label);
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
        fix: `Use one of ${[...MEASURES.keys()].join(', ')}.`,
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
