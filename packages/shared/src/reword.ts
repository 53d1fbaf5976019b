import type { Remedy } from 'netbox-ts/core/public';

/** A front end's own name for each method and option of the client that its users can reach. */
export type Names = Readonly<Record<string, string>>;

/** The client's message in a front end's names. Advice that its users could not follow is left out. */
export function reword(text: string, remedies: readonly Remedy[] | undefined, names: Names): string {
  let worded = text;
  for (const { name, phrase, otherwise = '' } of new Map(remedies?.map((one) => [one.phrase, one])).values()) {
    const own = names[name];
    worded = worded.replaceAll(phrase, () => (own ? phrase.replace(new RegExp(`${name}(\\(\\))?`), own) : otherwise));
  }
  return worded;
}
