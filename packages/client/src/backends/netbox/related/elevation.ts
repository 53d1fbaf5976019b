import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { fetchWhole } from '../../common/related/target.js';
import { sightOf } from '../hidden/rights.js';
import type { Target } from '../session.js';
import { readSide } from '../side-query.js';
import { uncheckedWarning } from './claims.js';

const RESERVATION = 'dcim.rackreservation';

/** Both faces of a rack. NetBox's elevation says nothing of reservations, so they are read beside it. */
export async function readElevation(target: Target): Promise<{ results: Row[]; warnings: string[] }> {
  const faces = await Promise.all(['front', 'rear'].map((face) => fetchWhole(target, [['face', face]])));
  // This comes second so that a missing rack is a `not_found`, and not a rejected filter.
  const reservations = await orIfForbidden(readSide(target, RESERVATION, { rack_id: target.id }, ['units']), undefined);
  const reserved = reservations && new Set(reservations.flatMap(({ units }) => units as number[]));
  const mayMissSome = !reserved || (await sightOf(target, RESERVATION)) === 'some';
  // A reservation takes whole units, on both faces.
  const isReserved = ({ id }: Row) => reserved?.has(Math.floor(Number(id))) || (mayMissSome ? null : false);
  const kind = reserved ? 'some rack reservations' : 'rack reservations';
  return {
    results: faces.flat().map((unit) => ({ ...unit, reserved: isReserved(unit) })),
    warnings: mayMissSome ? [uncheckedWarning('units', kind)] : [],
  };
}
