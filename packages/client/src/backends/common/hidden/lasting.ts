/** A write in each of so many gaps between two requests, each with the same effect, is too unlikely to allow for. */
const LOOKS = 6;

/** Runs two reads one after the other, and gives their results in the order of the arguments. */
export type InTurn = <A, B>(a: () => Promise<A>, b: () => Promise<B>) => Promise<[A, B]>;

/**
 * The suspects that are still suspect after every look. A look compares what the server says of all rows with the rows that
 * the token sees. A write between those two requests looks like a hidden row, but it does not last, and a steady stream
 * of writes misleads only in one order. So the order changes with each look.
 */
export async function lasting<Suspect>(
  suspects: readonly Suspect[],
  look: (suspects: readonly Suspect[], inTurn: InTurn) => Promise<readonly Suspect[]>,
): Promise<readonly Suspect[]> {
  let left = suspects;
  for (let looks = 0; looks < LOOKS && left.length > 0; looks++) {
    left = await look(left, looks % 2 === 0 ? forwards : backwards);
  }
  return left;
}

const forwards: InTurn = async (a, b) => [await a(), await b()];

const backwards: InTurn = async (a, b) => {
  const second = await b();
  return [await a(), second];
};

/** The most objects that are checked with a request each, for a token that is not known to have constraints. */
const MOST_CHECKED = 32;

/** Evenly spread over the list, since a constraint tends to hide neighbours. */
export function sampleOf<Item>(items: readonly Item[]): Item[] {
  const step = Math.max(items.length / MOST_CHECKED, 1);
  return Array.from({ length: Math.min(items.length, MOST_CHECKED) }, (_, at) => items[Math.floor(at * step)] as Item);
}
