import type { TypeModel } from '@netbox-ts/catalog';
import pLimit from 'p-limit';
import { adviceTrials } from './checks/advice.js';
import { figureTrials } from './checks/figures.js';
import { filterTrials } from './checks/filters.js';
import { noMatchTrials } from './checks/no-match.js';
import { pairTrials } from './checks/pairs.js';
import { refusedKeyTrials } from './checks/refused-keys.js';
import { refusedSortTrials } from './checks/refused-sorts.js';
import { refusedValueTrials } from './checks/refused-values.js';
import { sortTrials } from './checks/sorts.js';
import { type Finding, guarded, VERDICTS } from './finding.js';
import { Subject } from './subject.js';
import type { World } from './world.js';

export const CHECKS = {
  filters: filterTrials,
  sorts: sortTrials,
  'no-match': noMatchTrials,
  pairs: pairTrials,
  figures: figureTrials,
  'refused-sorts': refusedSortTrials,
  'refused-keys': refusedKeyTrials,
  'refused-values': refusedValueTrials,
  advice: adviceTrials,
};

/** The share of the accepted filters that must be proved. */
export const LEAST_PROVED = 0.95;

/** Runs every trial that is chosen by its name, such as `dcim.site name__ic` or `dcim.site -name`, and its check. */
export async function sweep(
  world: World,
  isChosen: (name: string, check: string) => boolean,
  onFinding?: (finding: Finding) => void,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  await pLimit(2).map(world.model.labels, async (label) => {
    const subject = new Subject(world, world.model.type(label) as TypeModel);
    for (const [check, trialsOn] of Object.entries(CHECKS)) {
      for (const trial of trialsOn(subject)) {
        const name = `${label} ${trial.name}`;
        if (!isChosen(name, check)) continue;
        const finding = { check, name, ...(await guarded(trial.run)) };
        findings.push(finding);
        onFinding?.(finding);
      }
    }
  });
  return findings;
}

export function provedShare(findings: readonly Finding[], check: string): number {
  const own = findings.filter((finding) => finding.check === check);
  return own.filter(({ verdict }) => verdict === 'proved').length / own.length;
}

export function summary(findings: readonly Finding[], check: string): string {
  const own = findings.filter((finding) => finding.check === check);
  const verdicts = VERDICTS.map((name) => `${own.filter(({ verdict }) => verdict === name).length} ${name}`);
  const evidence = [...new Set(own.flatMap((finding) => finding.evidence ?? []))]
    .sort()
    .map((name) => `${own.filter((finding) => finding.evidence === name).length} ${name}`);
  return `${check} ${own.length}: ${verdicts.join(', ')} (${evidence.join(', ')})`;
}
