import type { Row } from '../../../base/records.js';
import { lasting } from '../../common/hidden/lasting.js';
import { hiddenRows } from '../../common/hidden/sight.js';
import { type Asker, readSide } from '../../common/side-query.js';
import { plainFigure } from '../../common/utilization/figure.js';
import { grouped } from '../../common/utilization/grouped.js';
import { unitsTaken } from '../../common/utilization/rack-usage.js';
import { type Measure, type Reader, readWhole } from '../../common/utilization/reader.js';
import { linkedId } from '../related/links.js';
import type { Executor } from '../session.js';

export const RESERVATION = 'dcim.rackreservation';
const [RACK, DEVICE, DEVICE_TYPE] = ['dcim.rack', 'dcim.device', 'dcim.devicetype'];

/** A unit is used if it is reserved, or a device is mounted in it on either face, whatever the device's depth. */
export const rackSpace: Measure<Executor> = {
  fields: ['u_height', 'device_count'],
  async figures(racks, reader) {
    const [devices, reservations] = await Promise.all([
      readByRack(reader, racks, DEVICE, ['position', 'device_type']),
      readByRack(reader, racks, RESERVATION, ['units']),
    ]);
    const mountedIn = ({ id }: Row): Row[] => (devices.get(id) ?? []).filter(({ position }) => Number(position) >= 1);
    const [heights] = await Promise.all([
      readHeights(reader, racks.flatMap(mountedIn)),
      checkDevices(reader, shortOf(racks, devices)),
      checkReservations(
        reader,
        racks.filter(({ id }) => !reservations.has(id)),
      ),
    ]);
    return racks.map((rack) => {
      const mounted = mountedIn(rack).map(({ position, device_type }) => ({
        position: Number(position),
        height: heights.get(linkedId(device_type)) ?? 0,
      }));
      const reserved = (reservations.get(rack.id) ?? [])
        .flatMap(({ units }) => units as number[])
        .map((position) => ({ position, height: 1 }));
      const size = Number(rack.u_height);
      const used = unitsTaken({ position: 1, height: size }, [...mounted, ...reserved]);
      return plainFigure(used, size, (used / size) * 100);
    });
  },
};

/** Those of these racks that have a reservation, whether the token may view it or not. */
export async function withReservations(asker: Asker, ids: readonly unknown[]): Promise<unknown[]> {
  return (await readSide(asker, RACK, { id: ids, has_rack_reservations: true }, ['id'])).map(({ id }) => id);
}

async function readByRack(reader: Reader, racks: readonly Row[], label: string, fields: readonly string[] = []) {
  const rows = await readWhole(reader, label, { rack: idsOf(racks) }, ['rack', ...fields]);
  return grouped<Row, unknown>(rows, ({ rack }) => linkedId(rack));
}

/** The heights of the devices' types, by id. One that does not come has been deleted since, or else is hidden. */
async function readHeights(reader: Reader, devices: readonly Row[]): Promise<Map<unknown, number>> {
  const id = [...new Set(devices.map(({ device_type }) => linkedId(device_type)))];
  const types = await readWhole(reader, DEVICE_TYPE, { id }, ['id', 'u_height']);
  const heights = new Map(types.map((type) => [type.id, Number(type.u_height)]));
  const isLost = ({ device_type }: Row): boolean => !heights.has(linkedId(device_type));
  // Nothing can point to a deleted row.
  const again = await readWhole(reader, DEVICE, { id: idsOf(devices.filter(isLost)) }, ['device_type']);
  if (!again.some(isLost)) return heights;
  throw hiddenRows(DEVICE_TYPE, `This utilization needs ${id.length} device types, and the token saw ${types.length}.`);
}

/** A rack counts its devices, whoever asks. */
function shortOf(racks: readonly Row[], devices: ReadonlyMap<unknown, Row[]>): Row[] {
  return racks.filter(({ id, device_count }) => (devices.get(id)?.length ?? 0) < Number(device_count));
}

async function checkDevices(reader: Reader, suspects: readonly Row[]): Promise<void> {
  const [rack] = await lasting(suspects, async (racks, inTurn) =>
    shortOf(
      ...(await inTurn(
        () => readSide(reader, RACK, { id: idsOf(racks) }, ['id', 'display', 'device_count']),
        () => readByRack(reader, racks, DEVICE),
      )),
    ),
  );
  if (rack) throw hiddenRows(DEVICE, `The rack ${rack.display} holds devices that the token does not see.`);
}

async function checkReservations(reader: Reader, withNoneSeen: readonly Row[]): Promise<void> {
  const reserved = new Set(await withReservations(reader, idsOf(withNoneSeen)));
  const suspects = withNoneSeen.filter(({ id }) => reserved.has(id));
  const [rack] = await lasting(suspects, async (racks, inTurn) => {
    const [ids, seen] = await inTurn(
      () => withReservations(reader, idsOf(racks)),
      () => readByRack(reader, racks, RESERVATION),
    );
    return racks.filter(({ id }) => ids.includes(id) && !seen.has(id));
  });
  if (rack) throw hiddenRows(RESERVATION, `The rack ${rack.display} has reservations that the token does not see.`);
}

function idsOf(rows: readonly Row[]): unknown[] {
  return rows.map(({ id }) => id);
}
