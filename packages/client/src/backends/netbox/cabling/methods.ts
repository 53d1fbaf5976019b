import type { Id } from '../../../base/records.js';
import type { CablingOptions, Impact, Topology, TopologyOptions } from '../../../methods/types/cabling.js';
import { impactOf } from '../../common/cabling/impact.js';
import { topologyOf } from '../../common/cabling/topology.js';
import type { Session } from '../session.js';
import { NetBoxPlant } from './plant.js';

export function topology(session: Session, options?: TopologyOptions): Promise<Topology<Id>> {
  return topologyOf(session, NetBoxPlant, options);
}

export function impact(session: Session, type: unknown, ids: unknown, options?: CablingOptions): Promise<Impact<Id>> {
  return impactOf(session, NetBoxPlant, type, ids, options);
}
