import type { TypeModel } from '@netbox-ts/catalog';
import pLimit from 'p-limit';
import type { Finding } from '../sweep/finding.js';
import { sweepFilters } from './filters.js';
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
      await run(
        world,
        world.model.type(label) as TypeModel,
        (name) => isChosen(`${label} ${name}`, check),
        (name, judgement) => {
          const finding = { check, name: `${label} ${name}`, ...judgement };
          findings.push(finding);
          onFinding?.(finding);
        },
      );
    }
  });
  return findings;
}
