import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import { lacks } from '../../common/change-diff.js';
import { rowId } from '../ids.js';
import { SNAPSHOTS } from '../methods/change-states.js';
import type { Executor } from '../session.js';

const MOST_NAMED = 10;

export function someOf(names: readonly unknown[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** The rows that a warning is about, such as `dcim.interface 4, 9`. */
export function rowNames({ label }: TypeModel, rows: readonly Row[]): string {
  return `${label} ${someOf(rows.map(rowId))}`;
}

/** Without its `action`, an update that NetBox logged with one snapshot looks like a creation or a deletion. */
export function warnOfOneSided(executor: Executor, { type }: Query, rows: readonly Row[]): void {
  const oneSided = rows.filter((row) => SNAPSHOTS.some((snapshot) => lacks(row, snapshot)));
  if (oneSided.length === 0) return;
  executor.warn(
    `NetBox kept only one side of some updates, so what they changed is not known: ${rowNames(type, oneSided)}. Select action to tell them from creations and deletions.`,
  );
}

/** From 4.7 a service can have several protocols. NetBox then sends null for `protocol` and `ports`, and only then. */
export function warnOfProtocols(executor: Executor, { type, fields, omits }: Query, rows: readonly Row[]): void {
  const isTyped = executor.backend.typed.type(type.label)?.fields.has('port_mappings');
  const seesMappings = (fields?.includes('port_mappings') ?? true) && (isTyped || (fields && !omits));
  if (seesMappings || !rows.some(({ protocol, ports }) => protocol === null || ports === null)) return;
  const where = isTyped ? '' : ', which the types of NetBox 4.7 and later have';
  executor.warn(
    `protocol and ports are null for each ${type.label} that has several protocols, such as tcp/53 and udp/53. Read port_mappings${where}.`,
  );
}
