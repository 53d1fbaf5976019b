import type { Row } from '../../../base/records.js';
import { plainFigure } from '../../common/utilization/figure.js';
import { type Units, unitsTaken } from '../../common/utilization/rack-usage.js';
import { idOf } from '../side-query.js';
import { readByRack, readLinked } from './rack-contents.js';
import type { Measure } from './reader.js';

const DEVICES = { label: 'dcim.device', fields: ['position', 'device_type'], countField: 'device_count' };
const TYPES = {
  from: DEVICES.label,
  via: ['device_type'],
  idsIn: ({ device_type }: Row) => [idOf(device_type)],
  label: 'dcim.devicetype',
  fields: ['u_height', 'exclude_from_utilization'],
};
const RESERVATIONS = { label: 'dcim.rackreservation', fields: ['units'] };

/** A unit is used if it is reserved, or a device is mounted in it on either face, whatever the device's depth. */
export const rackSpace: Measure = {
  fields: ['u_height', 'starting_unit', DEVICES.countField],
  async figures(racks, reader) {
    const reservations = await readByRack(reader, racks, RESERVATIONS);
    const devices = await readByRack(reader, racks, DEVICES);
    const mountedIn = ({ id }: Row): Row[] => (devices.get(id) ?? []).filter(({ position }) => Number(position) >= 1);
    const types = await readLinked(reader, racks.flatMap(mountedIn), TYPES);

    return racks.map((rack) => {
      const mounted = mountedIn(rack).flatMap(({ position, device_type }): Units[] => {
        const type = types.get(idOf(device_type));
        return !type || type.exclude_from_utilization
          ? []
          : [{ position: Number(position), height: Number(type.u_height) }];
      });
      const reserved = (reservations.get(rack.id) ?? [])
        .flatMap(({ units }) => units as number[])
        .map((position) => ({ position, height: 1 }));
      const size = Number(rack.u_height);
      const used = unitsTaken({ position: Number(rack.starting_unit), height: size }, [...mounted, ...reserved]);
      return plainFigure(used, size, (used / size) * 100);
    });
  },
};
