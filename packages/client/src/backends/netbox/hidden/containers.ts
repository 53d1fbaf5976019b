import type { TypeModel } from '@netbox-ts/catalog';
import type { Id } from '../../../base/records.js';
import { spanSets } from '../../common/utilization/address-usage.js';
import { spaceOf } from '../related/space.js';
import type { Executor } from '../session.js';
import { readSide } from '../side-query.js';
import { readPrefixes } from '../utilization/contents.js';
import { hasHiddenChild } from '../utilization/hidden-prefixes.js';
import { isConstrained } from './counts.js';
import { hiddenRows, sightOf } from './rights.js';

/** A prefix counts its children whatever the token's rights, which shows a hidden one. Outside all prefixes, nothing does. */
export async function confirmContainers(
  executor: Executor,
  type: TypeModel,
  found: readonly (Id | null)[],
): Promise<void> {
  const { label } = type;
  const { version } = await executor.backend.server(executor.signal);
  const reader = { executor, type, version, isUnfiltered: false, warn() {}, nextProgress: () => () => {} };
  if ((await sightOf(reader, label)) === 'all') return;
  if (found.includes(null) && (await isConstrained(reader, label)))
    throw hiddenRows(label, 'A row lies in no prefix that the token sees, and constraints hide some prefixes from it.');
  const where = { id: found.filter((id) => id !== null), children__gt: 0 };
  const parents = (await readSide(reader, label, where, ['prefix', 'vrf', 'children'])).map((row) => spaceOf(row));
  if (await hasHiddenChild(reader, parents, spanSets(await readPrefixes(reader, parents))))
    throw hiddenRows(
      label,
      "A row's parent_prefix is not known: it may be a smaller prefix that the token does not see.",
    );
}
