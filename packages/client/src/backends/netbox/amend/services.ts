import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type { Executor } from '../session.js';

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
