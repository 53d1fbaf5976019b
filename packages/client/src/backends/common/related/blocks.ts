import { storedAddress } from '../../../base/address-spans.js';
import { BITS, sizeOf, spellAddress } from '../../../base/addresses.js';
import { refuse } from '../../../base/options.js';
import type { Row } from '../../../base/records.js';

/** The first of a server's free blocks; with `length`, the first blocks of that length which fit in them. */
export function firstBlocks(
  free: readonly Row[],
  length: number | undefined,
  limit: number,
): { results: Row[]; truncated: boolean } {
  const results: Row[] = [];
  for (const block of length === undefined ? free : blocksOfLength(free, length)) {
    if (results.length === limit) return { results, truncated: true };
    results.push(block);
  }
  return { results, truncated: false };
}

function* blocksOfLength(free: readonly Row[], length: number): Generator<Row> {
  for (const row of free) {
    const whole = storedAddress(row.prefix);
    const { family } = whole;
    if (length > BITS[family]) {
      const reason = `No IPv${family} prefix is that long.`;
      refuse('getRelated', [{ key: 'prefixLength', reason, fix: `Give at most ${BITS[family]}.` }]);
    }
    const [step, end] = [sizeOf({ ...whole, length }), whole.value + sizeOf(whole)];
    for (let value = whole.value; value + step <= end; value += step)
      yield { ...row, prefix: spellAddress({ family, value, length }) };
  }
}
