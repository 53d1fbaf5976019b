import { merged, overlapOf, totalLength } from '../../../base/intervals.js';

/** Rack units from `position` upwards. Both numbers may end in a half. */
export interface Units {
  readonly position: number;
  readonly height: number;
}

/** The units of the rack that anything takes, on either face. What is taken twice counts once. */
export function unitsTaken(rack: Units, takers: readonly Units[]): number {
  const halvesOf = ({ position, height }: Units) => {
    const first = BigInt(Math.round(position * 2));
    return { first, last: first + BigInt(Math.ceil(height * 2)) - 1n };
  };
  return Number(totalLength(merged(takers.flatMap((taker) => overlapOf(halvesOf(taker), halvesOf(rack)) ?? [])))) / 2;
}

export interface PowerPort {
  /** Its own allocated draw; undefined if it states no draw at all, and so passes on that of its outlets. */
  readonly draw: number | undefined;
  /** The ports that are cabled to its outlets. */
  readonly downstream: readonly PowerPort[];
}

/** What a port draws. One that states no draw passes on that of its outlets, through any number of strips. */
export function drawOf(port: PowerPort, above: ReadonlySet<PowerPort> = new Set()): number {
  if (port.draw !== undefined) return port.draw;
  // Cables can form a loop.
  const seen = new Set([...above, port]);
  let total = 0;
  for (const next of port.downstream) {
    if (seen.has(next)) continue;
    seen.add(next);
    total += drawOf(next, seen);
  }
  return total;
}

/** Rounds as Python does: an exact tie goes to the even digit, where `toFixed` would go up. */
export function roundHalfEven(value: number, places: 0 | 1): number {
  // The only ties that a binary number can hold are odd halves at 0 places, and odd quarters at 1.
  const isTie = (value * 2 ** (places + 1)) % 2 === 1;
  if (!isTie) return Number(value.toFixed(places));
  const below = Math.floor(value * 10 ** places);
  return (below + (below % 2)) / 10 ** places;
}
