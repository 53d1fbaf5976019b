import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;
const MOST_EDITS = 3;

/** The candidates that `word` may have been meant as, best first. A far-off guess misleads, so there may be none. */
export function nearest(word: string, candidates: Iterable<string>, count = 3): string[] {
  const wanted = word.slice(0, LONGEST_COMPARED).toLowerCase();
  const letters = sortedLetters(wanted);
  const allowed = Math.min(Math.floor(wanted.length / 3), MOST_EDITS);
  const cost = (candidate: string): number => {
    // Swapped letters and a missing prefix or suffix are likelier slips than their edit distance suggests.
    const edits = distance(wanted, candidate);
    if (edits <= 2 && candidate.length === wanted.length && sortedLetters(candidate) === letters) return edits / 4;
    if (isPartOf(wanted, candidate) || isPartOf(candidate, wanted)) return Math.min(edits, 1.5 + edits / 20);
    // In a short word one letter too many is still a slip, where another letter makes another word.
    return edits <= allowed || (edits === 1 && candidate.length !== wanted.length) ? edits : Infinity;
  };
  const ranked = [...candidates]
    .map((candidate) => ({ candidate, cost: cost(candidate.toLowerCase()) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  return ranked.slice(0, count).map(({ candidate }) => candidate);
}

/** "The nearest fields: a, b.", or `otherwise` if none is near. */
export function nearestAdvice(word: string, candidates: Iterable<string>, what: string, otherwise: string): string {
  const near = nearest(word, candidates);
  return near.length > 0 ? `${`The nearest ${what}`.trim()}: ${near.join(', ')}.` : otherwise;
}

export function isMisspelling(word: string, candidates: Iterable<string>): boolean {
  return nearest(word, candidates, 1).some((candidate) => distance(word, candidate) <= 2);
}

/** Whether `whole` starts or ends with `part`, or has a word that starts with it. */
function isPartOf(part: string, whole: string): boolean {
  const startsWord = (at: number): boolean => at === 0 || (at > 0 && /[\W_]/.test(whole.charAt(at - 1)));
  return part.length > 2 && (startsWord(whole.indexOf(part)) || (part.length > 3 && whole.endsWith(part)));
}

function sortedLetters(word: string): string {
  return [...word].sort().join('');
}
