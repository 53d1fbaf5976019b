import { prefixAround, prefixesOf, type Span, spanOfPrefix } from '../../../base/address-spans.js';
import { compareNumbers, merged } from '../../../base/intervals.js';

/**
 * Prefixes that hold all the spans: at most `most` of each family, and exactly the spans where that many suffice.
 * The server tests every row against every prefix in a filter, so a long list costs more than some rows too many.
 */
export function coverOf(spans: readonly Span[], most: number): string[] {
  return ([4, 6] as const).flatMap((family) => {
    const whole = merged(spans.filter((span) => span.family === family));
    const blocks = whole.flatMap((interval) => prefixesOf({ ...interval, family })).map(spanOfPrefix);
    return joinClosest(blocks, most).map(prefixAround);
  });
}

/** Cuts a sorted list where neighbours differ in the highest bits, so that the prefixes around the parts lie apart. */
function joinClosest(blocks: readonly Span[], most: number): Span[] {
  const gaps = blocks.slice(1).map(({ first }, at) => ({ at: at + 1, difference: first ^ (blocks[at] as Span).last }));
  const widest = gaps.sort((a, b) => compareNumbers(b.difference, a.difference)).slice(0, most - 1);
  const cuts = new Set(widest.map(({ at }) => at));
  const parts: Span[] = [];
  for (const [at, block] of blocks.entries()) {
    const open = cuts.has(at) ? undefined : parts.pop();
    parts.push({ ...block, first: (open ?? block).first });
  }
  return parts;
}
