/*
 * An entry of the change log gets its id when it is written, and shows only when its transaction commits. So a place in
 * the log is the highest id that has been seen, with the gaps below it that may still be filled. A transaction that was
 * rolled back leaves a gap for ever, and nothing tells the two apart.
 */

/** Ids of which some had no entry. */
export interface Gap {
  readonly from: number;
  readonly to: number;
  /** The entries that it had. With none, whatever turns up there is new. With some, only a higher count shows. */
  readonly present: number;
}

/** An entry, as far as it tells one database from another. */
export interface Landmark {
  readonly id: number;
  readonly time: number;
  readonly request: string;
}

export interface Position {
  /** The last entry that was seen. Its id is 0 if there has been none. */
  readonly last: Landmark;
  /** The entries up to it. */
  readonly total: number;
  /** In the order of ids. */
  readonly gaps: readonly Gap[];
  /** Every entry that has not been seen was written after this time, or is in a gap. */
  readonly at: number;
}

export const NO_ENTRY: Landmark = { id: 0, time: 0, request: '' };

/** Beyond these, the oldest gaps become one, so that a cursor stays short. */
const MOST_GAPS = 50;

export function sizeOf({ from, to }: Pick<Gap, 'from' | 'to'>): number {
  return to - from + 1;
}

/** What is left of some ids without `ids`, which rise. */
export function gapsAround({ from, to }: Pick<Gap, 'from' | 'to'>, ids: readonly number[]): Gap[] {
  const edges = [from - 1, ...ids.filter((id) => id >= from && id <= to), to + 1];
  return edges
    .slice(1)
    .map((next, at) => ({ from: (edges[at] as number) + 1, to: next - 1, present: 0 }))
    .filter((gap) => sizeOf(gap) > 0);
}

export function missingIn(gaps: readonly Gap[]): number {
  return gaps.reduce((missing, gap) => missing + sizeOf(gap) - gap.present, 0);
}

export function isInEmptyGap(gaps: readonly Gap[], id: number): boolean {
  return gaps.some(({ from, to, present }) => present === 0 && id >= from && id <= to);
}

export function fewGaps(gaps: readonly Gap[]): Gap[] {
  if (gaps.length <= MOST_GAPS) return [...gaps];
  const oldest = gaps.slice(0, gaps.length - MOST_GAPS + 1);
  const span = { from: oldest[0]?.from as number, to: oldest.at(-1)?.to as number };
  return [{ ...span, present: sizeOf(span) - missingIn(oldest) }, ...gaps.slice(oldest.length)];
}
