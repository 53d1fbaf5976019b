import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;

/** The candidates most like `word`, best first. */
export function nearest(word: string, candidates: Iterable<string>, count = 3): string[] {
  const wanted = word.slice(0, LONGEST_COMPARED).toLowerCase();
  const letters = sortedLetters(wanted);
  const cost = (candidate: string): number => {
    // Swapped letters and a missing prefix or suffix are likelier slips than their edit distance suggests.
    if (candidate.length === wanted.length && sortedLetters(candidate) === letters)
      return candidate === wanted ? 0 : 0.5;
    const overlaps =
      wanted.length > 2 && candidate.length > 2 && (candidate.includes(wanted) || wanted.includes(candidate));
    const edits = distance(wanted, candidate);
    return overlaps ? Math.min(edits, 1.5 + edits / 20) : edits;
  };
  return [...candidates]
    .map((candidate) => ({ candidate, cost: cost(candidate.toLowerCase()) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

function sortedLetters(word: string): string {
  return [...word].sort().join('');
}
