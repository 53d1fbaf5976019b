import type { Id } from '../../../base/records.js';
import type { CablingOptions, Impact, Topology, TopologyOptions } from '../../../methods/types/cabling.js';
import { impactOf } from '../../common/cabling/impact.js';
import { topologyOf } from '../../common/cabling/topology.js';
import type { Session } from '../session.js';
import { NautobotPlant } from './plant.js';

export function topology(session: Session, options?: TopologyOptions): Promise<Topology<Id>> {
  return topologyOf(session, NautobotPlant, options);
}

export function impact(session: Session, type: unknown, ids: unknown, options?: CablingOptions): Promise<Impact<Id>> {
  return impactOf(session, NautobotPlant, type, ids, options);
}
