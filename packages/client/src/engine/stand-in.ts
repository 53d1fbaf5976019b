import type { CustomField } from '@netbox-ts/catalog';
import type { Session } from '../backends/netbox/session.js';
import type { GeneralSource } from './source.js';

/** What answers in place of a NetBox, for users' own tests. */
export interface StandIn {
  readonly source: GeneralSource;
  readonly customFields: readonly CustomField[];
  related(label: string, id: number, name: string): unknown[];
}

/** By session, since the layer that defines a session knows nothing of sources. */
export const standIns = new WeakMap<Session, StandIn>();
