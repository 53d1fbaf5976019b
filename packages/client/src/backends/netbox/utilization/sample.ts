/** The most objects that are checked with a request each, for a token that is not known to have constraints. */
const MOST_CHECKED = 32;

/** Evenly spread over the list, since a constraint tends to hide neighbours. */
export function sampleOf<Item>(items: readonly Item[]): Item[] {
  const step = Math.max(items.length / MOST_CHECKED, 1);
  return Array.from({ length: Math.min(items.length, MOST_CHECKED) }, (_, at) => items[Math.floor(at * step)] as Item);
}
