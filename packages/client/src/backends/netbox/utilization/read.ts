import type { Text } from '@netbox-ts/catalog';
import { collect } from '../../../base/records.js';
import { takingAdvice } from '../../../base/warnings.js';
import type { Progress } from '../../../engine/backend.js';
import { Budget } from '../../../engine/budget.js';
import { type Call, readRows } from '../../../engine/call.js';
import { executorOf } from '../../../engine/executor.js';
import type { Utilization } from '../../../methods/types/utilization.js';
import { withLimits } from '../../../query/limits.js';
import { servedType } from '../instance/served-type.js';
import type { Session } from '../session.js';
import { aggregates, prefixes } from './prefixes.js';
import { rackPower } from './rack-power.js';
import { rackSpace } from './rack-space.js';
import { ranges } from './ranges.js';
import { type Measure, Reader } from './reader.js';
import { vlanGroups } from './vlan-groups.js';

/** The types that NetBox shows a utilization for, and the ways to measure each. */
export const MEASURES: ReadonlyMap<string, ReadonlyMap<unknown, Measure>> = new Map([
  ['ipam.prefix', new Map([['space', prefixes]])],
  ['ipam.aggregate', new Map([['space', aggregates]])],
  ['ipam.iprange', new Map([['space', ranges]])],
  ['ipam.vlangroup', new Map([['space', vlanGroups]])],
  ['dcim.rack', new Map(Object.entries({ space: rackSpace, power: rackPower }))],
]);

/** Reads the objects that match, then what lies in them, and gives every object's figure, fullest first. */
export async function readUtilization(
  session: Session,
  call: Call,
  measure: Measure,
  onProgress: ((progress: Progress) => void) | undefined,
): Promise<{ results: Utilization[]; warnings: Text[] }> {
  const { filters, unchecked, limits, signal, onStep } = call.options;
  const warnings: Text[] = [];
  const warn = takingAdvice((warning) => void warnings.push(warning));
  const nextProgress = summedProgress(onProgress);

  const options = { filters, unchecked, limits, signal, onStep, fields: ['id', 'display', ...measure.fields] };
  const budget = new Budget(withLimits(session.limits, limits));
  const rows = await collect(
    readRows(session, { ...call, options, budget }, { onWarning: warn, onProgress: nextProgress() }),
  );

  const { type, server } = await servedType(session, call.type, signal);
  const reader = new Reader({
    executor: executorOf(session, { signal, budget }),
    model: type.model,
    version: server.version,
    isUnfiltered: [filters, unchecked].every((conditions) => Object.keys(conditions ?? {}).length === 0),
    warn,
    nextProgress,
  });
  const figures = await measure.figures(rows, reader);
  const results = rows.map(({ id, display }, at) => ({ id, display, ...figures[at] }) as Utilization);
  return { results: results.sort((a, b) => b.percent - a.percent || a.id - b.id), warnings };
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
