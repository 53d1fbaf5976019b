import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import type { Id } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Abilities } from '../../plan/abilities.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i;

/** Nautobot's ids are random UUIDs, so none can be bounded. Only Django's own content types and groups have numbers. */
export const ABILITIES: Abilities = { compareIds, takesWrites: true };

export function compareIds(a: Id, b: Id): number {
  const [left, right] = [String(a).toLowerCase(), String(b).toLowerCase()];
  return left.length - right.length || (left < right ? -1 : Number(left > right));
}

export function isUuid(id: unknown): id is string {
  return typeof id === 'string' && UUID.test(id);
}

/** An object's id as it stands in a path. Whether its type has numbers is for the source to say. */
export function checkId(id: unknown): string {
  if (isUuid(id)) return id.toLowerCase();
  if ((typeof id === 'number' || typeof id === 'string') && /^\d{1,15}$/.test(String(id))) return String(id);
  throw notAnId(id);
}

export function notAnId(id: unknown): NetBoxError {
  const fix = advice`Give a UUID, or use ${remedy('use', 'getOne')} with filters.`;
  return new NetBoxError('refused', 'The read was refused.', {
    issues: [{ key: 'id', reason: `${show(id)} is not an id.`, fix }],
  });
}
