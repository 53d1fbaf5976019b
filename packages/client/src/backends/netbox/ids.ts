import { advice, remedy } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import type { Row } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Abilities } from '../../plan/abilities.js';
import { changed } from '../../query/query.js';
import { takesBound, withBound } from './rest/id-bounds.js';

/** NetBox's ids are whole numbers that rise. */
export const ABILITIES: Abilities = {
  compareIds: (a, b) => Number(a) - Number(b),
  boundIds(query, { from = -Infinity, to }) {
    if (!takesBound(query, 'id__lte')) return undefined;
    return changed(query, { terms: withBound(withBound(query.terms, 'id__gte', Number(from)), 'id__lte', Number(to)) });
  },
  takesWrites: true,
};

export function rowId(row: Row): number {
  return row.id as number;
}

/** An object's id as it stands in a path. */
export function checkId(id: unknown): string {
  const text = typeof id === 'number' || typeof id === 'string' || typeof id === 'bigint' ? String(id) : '';
  if (/^\d{1,19}$/.test(text) && Number.isSafeInteger(Number(text))) return text;
  const issue = {
    key: 'id',
    reason: `${show(id)} is not an id.`,
    fix: advice`Give a whole number, or use ${remedy('use', 'getOne')} with filters.`,
  };
  throw new NetBoxError('refused', 'The read was refused.', { issues: [issue] });
}
