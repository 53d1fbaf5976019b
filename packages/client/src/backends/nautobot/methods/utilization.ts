import type { UtilizationList } from '../../../methods/types/utilization.js';
import { type Measures, type Options, utilizationBy } from '../../common/utilization/method.js';
import type { Executor, Session } from '../session.js';
import { prefixes } from '../utilization/prefixes.js';
import { rackSpace } from '../utilization/rack-space.js';

const MEASURES: Measures<Executor> = new Map([
  ['ipam.prefix', new Map([['space', prefixes]])],
  ['dcim.rack', new Map([['space', rackSpace]])],
]);

export function utilization(session: Session, name: unknown, options?: Options): Promise<UtilizationList> {
  return utilizationBy(MEASURES, session, name, options);
}
