import type { Row } from '../../../base/records.js';
import type { RackUnit } from '../../../methods/types/related.js';
import { shorten } from './short-forms.js';

/** Joins neighbouring half units that hold the same thing: a 48U rack has 192 of them. `from` and `to` are included. */
export function spansOf(units: readonly RackUnit[]): Row[] {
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
