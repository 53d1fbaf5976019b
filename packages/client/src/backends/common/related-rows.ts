import { isRecord, type Row } from '../../base/records.js';
import type { CablePath, PathNode, RackUnit, TraceHop } from '../../methods/types/related.js';

/** The results of a related read as rows for a table. */
export function flatRelated(name: string, results: readonly unknown[]): Row[] {
  if (name === 'trace') return (results as TraceHop[]).map(hopRow);
  if (name === 'paths') return (results as CablePath[]).map(pathRow);
  if (name === 'elevation') return unitRows(results as RackUnit[]);
  return results.map((item) => (isRecord(item) ? item : { value: item }));
}

function hopRow({ near, cable, far }: TraceHop): Row {
  const name = cable && (cable.label || `#${cable.id}`);
  return { near: nodesText(near), cable: name, status: cable?.status, far: nodesText(far) };
}

function pathRow({ path, id, is_active, is_complete, is_split }: CablePath): Row {
  return { id, is_active, is_complete, is_split, path: path.map(nodesText).join(' → ') };
}

function nodesText(nodes: readonly PathNode[]): string {
  return nodes.map((node) => `${nameOf(node.device)} ${nameOf(node)}`.trim()).join(', ');
}

function nameOf(object: unknown): unknown {
  return isRecord(object) ? (object.display ?? object.name ?? object.id) : '';
}

/** NetBox lists half units. The upper half gets a row only where it differs from the lower one. */
function unitRows(units: readonly RackUnit[]): Row[] {
  const byPlace = new Map(units.map((unit) => [`${unit.face.value} ${unit.id}`, unit]));
  const lowerHalf = ({ face, id }: RackUnit): RackUnit | undefined => byPlace.get(`${face.value} ${id - 0.5}`);
  return units
    .filter((unit) => Number.isInteger(unit.id) || contentOf(unit) !== contentOf(lowerHalf(unit)))
    .map(({ face, id, device, occupied, reserved }) => ({ face: face.value, unit: id, device, occupied, reserved }));
}

/** Joins neighbouring units that hold the same thing: a 48U rack has up to 192 halves. `from` and `to` are included. */
export function spansOf(units: readonly RackUnit[], shorten: (device: unknown) => unknown): Row[] {
  const starts = units.flatMap((unit, at) => (contentOf(unit) === contentOf(units[at - 1]) ? [] : at));
  return starts.map((start, at) => {
    const { face, occupied, reserved, device } = units[start] as RackUnit;
    const ids = units.slice(start, starts[at + 1]).map(({ id }) => id);
    const span = { face: face.value, from: Math.min(...ids), to: Math.max(...ids), occupied };
    return { ...span, ...(reserved && { reserved }), ...(device && { device: shorten(device) }) };
  });
}

function contentOf(unit: RackUnit | undefined): string {
  return [unit?.face.value, unit?.occupied, unit?.reserved, unit?.device?.id].join();
}
