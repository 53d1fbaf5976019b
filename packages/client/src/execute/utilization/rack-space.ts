import type { Row } from '../../base/records.js';
import { idOf } from '../side-query.js';
import { plainFigure } from './figure.js';
import { readByRack } from './rack-contents.js';
import { type Units, unitsTaken } from './rack-usage.js';
import type { Measure } from './reader.js';

const DEVICES = { label: 'dcim.device', fields: ['position', 'device_type'], countField: 'device_count' };
const RESERVATIONS = { label: 'dcim.rackreservation', fields: ['units'] };

/** A unit is used if it is reserved, or a device is mounted in it on either face, whatever the device's depth. */
export const rackSpace: Measure = {
  fields: ['u_height', 'starting_unit', DEVICES.countField],
  async figures(racks, reader) {
    const reservations = await readByRack(reader, racks, RESERVATIONS);
    const devices = await readByRack(reader, racks, DEVICES);
    const mountedIn = ({ id }: Row): Row[] => (devices.get(id) ?? []).filter(({ position }) => Number(position) >= 1);
    const typeIds = racks.flatMap(mountedIn).map(({ device_type }) => idOf(device_type));
    const types = await reader.byIds('dcim.devicetype', typeIds, ['u_height', 'exclude_from_utilization']);

    return racks.map((rack) => {
      const mounted = mountedIn(rack).flatMap(({ position, device_type }): Units[] => {
        const type = types.get(idOf(device_type)) as Row;
        return type.exclude_from_utilization ? [] : [{ position: Number(position), height: Number(type.u_height) }];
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
