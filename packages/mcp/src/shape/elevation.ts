import type { RackUnit } from 'netbox-ts/live';
import { compactValue } from './compact.js';

interface Span {
  face: string;
  /** The first and the last half unit. */
  from: number;
  to: number;
  occupied: boolean;
  reserved?: true;
  device?: unknown;
}

/** Joins neighbouring half units that hold the same thing: a 48U rack has 192 of them. */
export function spansOf(units: readonly RackUnit[]): Span[] {
  const spans: Span[] = [];
  let previous: RackUnit | undefined;
  for (const unit of units) {
    const { id, face, occupied, reserved, device } = unit;
    const span = spans.at(-1);
    if (span && previous && holdTheSame(previous, unit)) {
      span.from = Math.min(span.from, id);
      span.to = Math.max(span.to, id);
    } else {
      spans.push({
        face: face.value,
        from: id,
        to: id,
        occupied,
        ...(reserved && { reserved }),
        ...(device && { device: compactValue(device) }),
      });
    }
    previous = unit;
  }
  return spans;
}

function holdTheSame(a: RackUnit, b: RackUnit): boolean {
  return (
    a.face.value === b.face.value &&
    a.occupied === b.occupied &&
    a.reserved === b.reserved &&
    a.device?.id === b.device?.id
  );
}
