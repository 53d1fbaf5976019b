import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import { uncheckedWarning } from '../../common/related/claims.js';
import { fetchWhole, type Target } from '../../common/related/target.js';
import { readSide } from '../../common/side-query.js';
import { RESERVATION, withReservations } from '../utilization/rack-space.js';
import { fillLinks } from './links.js';

const SHOWN = ['id', 'object_type', 'url', 'display', 'name'];

/** Both faces of a rack. Nautobot's elevation names neither devices nor reservations, so they are read beside it. */
export async function readElevation(target: Target): Promise<{ results: Row[]; warnings: string[] }> {
  const faces = await Promise.all(['front', 'rear'].map((face) => fetchWhole(target, [['face', face]])));
  // These come second so that a missing rack is a `not_found`, and not a rejected filter.
  const inRack = { rack: [target.id] };
  const [reservations, devices] = await Promise.all([
    orIfForbidden(readSide(target, RESERVATION, inRack, ['units']), undefined),
    orIfForbidden(readSide(target, 'dcim.device', inRack, [...SHOWN, 'position', 'face', 'device_type']), []),
  ]);
  await fillLinks(
    target,
    devices.map(({ device_type }) => device_type),
    ['u_height', 'is_full_depth'],
  );
  const areHidden =
    !reservations || (reservations.length === 0 && (await withReservations(target, [target.id])).length > 0);
  const reserved = new Set(reservations?.flatMap(({ units }) => units as number[]));
  const results = faces.flat().map((unit) => {
    const device = unit.occupied ? devices.find((each) => takes(each, unit)) : undefined;
    return {
      ...unit,
      display: unit.name,
      device: device ? Object.fromEntries(SHOWN.map((field) => [field, device[field]])) : null,
      reserved: areHidden ? null : reserved.has(Number(unit.id)),
    };
  });
  return { results, warnings: areHidden ? [uncheckedWarning('units', 'rack reservations')] : [] };
}

/** Of a device whose type is hidden, only the lowest unit on its own face is known. */
function takes({ position, face, device_type }: Row, unit: Row): boolean {
  const { u_height = 1, is_full_depth } = device_type as Row;
  const above = Number(unit.id) - Number(position);
  const isOnFace = is_full_depth === true || (face as Row | null)?.value === (unit.face as Row).value;
  return position !== null && isOnFace && above >= 0 && above < Number(u_height);
}
