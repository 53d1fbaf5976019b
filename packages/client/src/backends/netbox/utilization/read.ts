import { collect } from '../../../base/records.js';
import { type Call, readRows } from '../../../engine/call.js';
import { Executor, type Progress } from '../../../engine/executor.js';
import { withLimits } from '../../../query/limits.js';
import { resolveType } from '../instance/served-type.js';
import type { Session } from '../session.js';
import type { AddressCount, Figure } from './figure.js';
import { aggregates, prefixes } from './prefixes.js';
import { rackPower } from './rack-power.js';
import { rackSpace } from './rack-space.js';
import { ranges } from './ranges.js';
import { type Measure, Reader } from './reader.js';
import { vlanGroups } from './vlan-groups.js';

/** One object, and how full it is. */
export interface Utilization<Amount = AddressCount> extends Figure<Amount> {
  id: number;
  display: string;
}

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
): Promise<{ results: Utilization[]; warnings: string[] }> {
  const { filters, unchecked, limits, signal, onStep } = call.options;
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const nextProgress = summedProgress(onProgress);

  const options = { filters, unchecked, limits, signal, onStep, fields: ['id', 'display', ...measure.fields] };
  const spent = { rows: 0, requests: 0 };
  const rows = await collect(
    readRows(session, { ...call, options, spent }, { onWarning: warn, onProgress: nextProgress() }),
  );

  const { type, server } = await resolveType(session, call.type, signal);
  const reader = new Reader({
    executor: new Executor(session, { signal, spent, limits: withLimits(session.limits, limits) }),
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
