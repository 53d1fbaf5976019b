import type { TypeModel } from '@netbox-ts/catalog';
import { dataOf } from '../../common/graphql/answer.js';
import type { OwnChecks } from '../../common/remedies.js';
import { CONNECTED } from '../amend/connected.js';
import type { Executor } from '../session.js';
import { orIfFails } from '../side-query.js';

const MACHINE_AT_A_LOCATION =
  '{ virtual_machine_list(filters: { cluster: { scope_type: { model: { exact: "location" } } } }, pagination: { limit: 1 }) { id } }';

/** Most virtual machines have a cluster, and few of those are at a location. GraphQL's filter tells that of the machines. */
async function rulesOut({ backend, signal }: Executor, { label }: TypeModel): Promise<boolean> {
  if (label !== 'virtualization.virtualmachine') return false;
  const asking = backend.transport.postGraphql({ query: MACHINE_AT_A_LOCATION }, { signal });
  const found = asking.then((answer) => dataOf(answer, 'NetBox').virtual_machine_list);
  const machines = await orIfFails(found, undefined);
  return Array.isArray(machines) && machines.length === 0;
}

export const OWN_CHECKS: OwnChecks = { ...CONNECTED, rulesOut };
