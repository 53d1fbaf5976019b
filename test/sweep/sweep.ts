import type { TypeModel } from '@netbox-ts/catalog';
import pLimit from 'p-limit';
import { type Finding, Judge, VERDICTS } from './judge.js';
import { judgeSort } from './sorts.js';
import type { World } from './world.js';

export interface Sweep {
  filters: Finding[];
  sorts: Finding[];
}

/** Tries every accepted filter and sort whose name, such as `dcim.site name__ic` or `dcim.site -name`, is chosen. */
export async function sweep(
  world: World,
  isChosen: (name: string) => boolean,
  onFinding?: (finding: Finding) => void,
): Promise<Sweep> {
  const found: Sweep = { filters: [], sorts: [] };
  const record = (list: Finding[], finding: Finding): void => {
    list.push(finding);
    onFinding?.(finding);
  };
  await pLimit(2).map(world.model.labels, async (label) => {
    const type = world.model.type(label) as TypeModel;
    const judges = new Map<string, Judge>();
    for (const rule of type.filters.values()) {
      const name = `${label} ${rule.key}`;
      if (!isChosen(name)) continue;
      const judge = judges.get(rule.base) ?? (await Judge.of(world, type, type.filters.get(rule.base) ?? rule));
      judges.set(rule.base, judge);
      record(found.filters, { name, ...(await judge.judge(rule)) });
    }
    for (const [field, { sortable }] of type.fields) {
      const name = `${label} -${field}`;
      if (sortable && isChosen(name)) record(found.sorts, { name, ...(await judgeSort(world, type, field)) });
    }
  });
  return found;
}

export function faultsOf(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ verdict }) => verdict !== 'filtering' && verdict !== 'unprovable');
}

export function provedShare(findings: readonly Finding[]): number {
  return findings.filter(({ verdict }) => verdict === 'filtering').length / findings.length;
}

export function summary(findings: readonly Finding[]): string {
  const count = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const verdicts = VERDICTS.map((name) => `${count(({ verdict }) => verdict === name)} ${name}`);
  const evidence = ['exact', 'partial', 'empty'].map(
    (name) => `${count((finding) => finding.evidence === name)} ${name}`,
  );
  return `${findings.length}: ${verdicts.join(', ')}; ${(provedShare(findings) * 100).toFixed(1)}% proved (${evidence.join(', ')})`;
}

export const LEAST_PROVED = 0.95;
