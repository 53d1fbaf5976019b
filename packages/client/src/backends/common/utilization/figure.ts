import type { AddressCount, Figure } from '../../../methods/types/utilization.js';

/** A subnet can hold more addresses than its size, since its network and broadcast addresses can be stored too. */
export function addressFigure({ used: counted, size }: { used: bigint; size: bigint }): Figure {
  const used = counted < size ? counted : size;
  const percent = (Number(used) / Number(size)) * 100;
  return { percent, used: exactly(used), size: exactly(size), free: exactly(size - used) };
}

export function plainFigure(used: number, size: number, percent: number): Figure<number> {
  return { percent, used, size, free: Math.max(size - used, 0) };
}

function exactly(count: bigint): AddressCount {
  return count <= Number.MAX_SAFE_INTEGER ? Number(count) : `${count}`;
}
