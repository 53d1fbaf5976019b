import type { TypeModel } from '@netbox-ts/catalog';
import pLimit from 'p-limit';
import { type Finding, hasCode, unprovable } from '../sweep/finding.js';
import { type Report, sweepFilters } from './filters.js';
import { sweepSorts } from './sorts.js';
import type { World } from './world.js';

export const CHECKS = { filters: sweepFilters, sorts: sweepSorts };

/** Runs every trial that is chosen by its name, such as `dcim.rack name__ic` or `dcim.rack name`, and its check. */
export async function sweep(
  world: World,
  isChosen: (name: string, check: string) => boolean,
  onFinding?: (finding: Finding) => void,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  await pLimit(2).map(world.model.labels, async (label) => {
    for (const [check, run] of Object.entries(CHECKS)) {
      const report: Report = (name, judgement) => {
        const finding = { check, name: `${label} ${name}`, ...judgement };
        findings.push(finding);
        onFinding?.(finding);
      };
      const type = world.model.type(label) as TypeModel;
      await run(world, type, (name) => isChosen(`${label} ${name}`, check), report).catch((error) => {
        // Nautobot can fail to list a type at all, which leaves nothing to judge by.
        if (!hasCode(error, 'server_error')) throw error;
        report('*', unprovable(error.message));
      });
    }
  });
  return findings;
}
