import type { CablePath, PathNode, RackUnit, TraceHop } from 'netbox-ts/core/public';
import type { Row } from '../output/format.js';
import { cellText } from '../output/text.js';

/** The results of a related read as rows for a table or for CSV. */
export function flatRelated(name: string, results: readonly unknown[]): Row[] {
  if (name === 'trace') return (results as TraceHop[]).map(hopRow);
  if (name === 'paths') return (results as CablePath[]).map(pathRow);
  if (name === 'elevation') return unitRows(results as RackUnit[]);
  return results.map((item) => (typeof item === 'object' && item !== null ? (item as Row) : { value: item }));
}

function hopRow({ near, cable, far }: TraceHop): Row {
  return {
    near: nodesText(near),
    cable: cable && (cable.label || `#${cable.id}`),
    status: cable?.status,
    far: nodesText(far),
  };
}

function pathRow({ path, id, is_active, is_complete, is_split }: CablePath): Row {
  return { id, is_active, is_complete, is_split, path: path.map(nodesText).join(' → ') };
}

function nodesText(nodes: readonly PathNode[]): string {
  return nodes.map(({ device, display }) => `${cellText(device)} ${display}`.trim()).join(', ');
}

/** NetBox lists half units. The upper half gets a row only where it differs from the lower one. */
function unitRows(units: readonly RackUnit[]): Row[] {
  const content = (unit: RackUnit | undefined): string => `${unit?.device?.id} ${unit?.occupied} ${unit?.reserved}`;
  const byPlace = new Map(units.map((unit) => [`${unit.face.value} ${unit.id}`, unit]));
  return units
    .filter(
      (unit) =>
        Number.isInteger(unit.id) || content(unit) !== content(byPlace.get(`${unit.face.value} ${unit.id - 0.5}`)),
    )
    .map(({ face, id, device, occupied, reserved }) => ({ face: face.value, unit: id, device, occupied, reserved }));
}
