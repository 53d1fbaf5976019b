import { changed, type Query, type Term } from '../../../query/query.js';

/** A list of this many ids costs Nautobot a quarter of a second, so a longer one saves little. */
const MOST_IDS = 1000;

/** Parts of a read, and one query that has the rows of them all. */
export interface Batch {
  readonly parts: readonly Query[];
  readonly whole: Query;
}

/** Joins again the neighbours that were cut from one list of ids to fit a URL, since GraphQL has room for more. */
export function batchesOf(parts: readonly Query[], mayJoin: (part: Query) => boolean): Batch[] {
  const batches: Batch[] = [];
  for (const part of parts) {
    const last = batches.at(-1);
    const whole = last && mayJoin(last.whole) && mayJoin(part) ? joined(last.whole, part) : undefined;
    if (last && whole) batches[batches.length - 1] = { parts: [...last.parts, part], whole };
    else batches.push({ parts: [part], whole: part });
  }
  return batches;
}

function joined(first: Query, second: Query): Query | undefined {
  const other = (at: number): Term => second.terms[at] as Term;
  const keysOf = ({ terms }: Query): string => terms.map(({ rule }) => rule.key).join();
  if (keysOf(first) !== keysOf(second)) return undefined;
  const [term, more] = first.terms.filter(({ values }, at) => values.join('\0') !== other(at).values.join('\0'));
  if (!term || more || term.rule.list !== 'any' || !(term.rule.key === 'id' || term.foundIn)) return undefined;
  const at = first.terms.indexOf(term);
  const values = [...term.values, ...other(at).values];
  return values.length > MOST_IDS ? undefined : changed(first, { terms: first.terms.with(at, { ...term, values }) });
}
