import { advice, idiom } from '@netbox-ts/catalog';
import { checkSignal } from '../../../base/abort.js';
import { NetBoxError } from '../../../base/netbox-error.js';
import { checkOptionKeys, integerIssues, typeIssues } from '../../../base/options.js';
import { show } from '../../../base/show.js';
import { reported } from '../../../base/warnings.js';
import type { Call } from '../../../engine/call.js';
import type { UtilizationList, UtilizationSettings } from '../../../methods/types/utilization.js';
import { typeIn } from '../../../query/names.js';
import type { Session } from '../session.js';
import { MEASURES, readUtilization } from '../utilization/read.js';
import type { Measure } from '../utilization/reader.js';

const KEYS = ['filters', 'unchecked', 'measure', 'limit', 'limits', 'onProgress', 'onStep', 'signal'];

type Options = Call['options'] & UtilizationSettings<unknown>;

export async function utilization(session: Session, type: unknown, options: Options = {}): Promise<UtilizationList> {
  checkOptionKeys(options, KEYS, 'utilization');
  checkSignal(options.signal);
  const { limit, onProgress, measure: name = 'space' } = options;
  const measure = measureOf(typeIn(session.typed, type).label, name);
  const issues = [
    ...integerIssues('limit', limit, 1),
    ...typeIssues('onProgress', onProgress, 'function'),
    ...typeIssues('onStep', options.onStep, 'function'),
  ];
  const { results, warnings } = await readUtilization(session, { type, options, issues }, measure, onProgress);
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
