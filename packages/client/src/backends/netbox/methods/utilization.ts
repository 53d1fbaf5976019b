import type { UtilizationList } from '../../../methods/types/utilization.js';
import { type Options, utilizationBy } from '../../common/utilization/method.js';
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

export function utilization(session: Session, name: unknown, options?: Options): Promise<UtilizationList> {
  return utilizationBy(MEASURES, session, name, options);
}
