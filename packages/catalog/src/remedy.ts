/** A piece of advice that names one of the client's methods or options. A front end words it in its own names. */
export interface Remedy {
  /** Whether to use a method, to raise a limit, or to pass an option. */
  readonly action: 'use' | 'raise' | 'pass';
  /** The method or the option, such as `getById` or `timeout`. */
  readonly name: string;
  /** The words of the message that give this advice. */
  readonly phrase: string;
  /** What takes their place for a reader who has no such method or option. Default: nothing. */
  readonly otherwise?: string;
  /** The whole advice, and where `phrase` starts in it. The same letters elsewhere in a message are no advice. */
  readonly within?: { readonly advice: string; readonly at: number };
}

export function remedy(action: Remedy['action'], name: string, phrase = name, otherwise?: string): Remedy {
  return { action, name, phrase, ...(otherwise && { otherwise }) };
}

export function orRaise(name: string, what = name): Remedy {
  return remedy('raise', name, `, or raise ${what}`);
}

/** A template tag that gives the programmer's text of a fix, and the remedies that were written into it. */
export function advice(texts: readonly string[], ...parts: (Remedy | string)[]): { fix: string; remedies: Remedy[] } {
  const words = parts.map((part) => (typeof part === 'string' ? part : part.phrase));
  const pieces = texts.flatMap((text, index) => [text, words[index] ?? '']);
  const fix = pieces.join('');
  const remedies = parts.flatMap((part, index) => {
    const at = pieces.slice(0, 2 * index + 1).join('').length;
    return typeof part === 'string' ? [] : { ...part, within: { advice: fix, at } };
  });
  return { fix, remedies };
}
