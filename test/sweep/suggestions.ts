import type { FilterRule, TypeModel } from '@netbox-ts/catalog';

/** A form that a message tells its reader to use. */
export interface Suggestion {
  rule: FilterRule;
  /** The value, where the message dictates it. */
  value?: string | boolean;
  /** The message says to make one read for each value. */
  oneByOne: boolean;
}

/** Of several nearest keys only the first is taken, as a reader would. */
const SUGGESTED =
  /(?:\b[Uu]se|, or|\bas|with a list:|nearest(?: filters?)?:|[Dd]id you mean) (\w+)(?:: ('null'|true|false))?/g;

/** Reads the advice as its reader must, from the words alone. */
export function suggestionsIn(fix: string, type: TypeModel): Suggestion[] {
  return fix.split(/(?<=[.;]) /).flatMap((clause) => {
    // A form that is offered for another purpose is no answer to the question.
    if (/for all of them|to get the parent too/.test(clause.replace(/, or .*/, ''))) return [];
    const oneByOne = /one read for each|in each read/.test(clause);
    return [...clause.replace(/, or \w+ to get .*/, '').matchAll(SUGGESTED)].flatMap(([, key = '', literal]) => {
      const rule = type.filters.get(key);
      const value = literal === "'null'" ? 'null' : literal === 'true';
      return rule ? { rule, oneByOne, ...(literal && { value }) } : [];
    });
  });
}
