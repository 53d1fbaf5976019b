import { type Issue, NetBoxError, type Remedy } from 'netbox-ts/core/public';

/** A front end's own name for each method and option of the client that its users can reach. */
export type Names = Readonly<Record<string, string>>;

/** A text of the client's, with its advice in a front end's names. Advice that its users could not follow is left out. */
export function reword(text: string, remedies: readonly Remedy[] | undefined, names: Names): string {
  const edits = new Map<number, Remedy>();
  for (const remedy of remedies ?? []) {
    const { advice, at } = remedy.within ?? { advice: remedy.phrase, at: 0 };
    // Advice follows what it is about, so an earlier copy of its words is somebody's value.
    const start = text.lastIndexOf(advice);
    if (start >= 0) edits.set(start + at, remedy);
  }
  let worded = '';
  let done = 0;
  for (const [start, { name, phrase, otherwise = '' }] of [...edits].sort(([a], [b]) => a - b)) {
    if (start < done) continue;
    const own = names[name];
    worded += text.slice(done, start) + (own ? phrase.replace(new RegExp(`${name}(\\(\\))?`), own) : otherwise);
    done = start + phrase.length;
  }
  return worded + text.slice(done);
}

/** The same for an error. An issue's reason quotes NetBox and the caller, so it is never touched. */
export function rewordError(
  { code, message, issues, remedies }: NetBoxError,
  names: Names,
  adapt = (issue: Issue): Issue => issue,
): NetBoxError {
  const lines = new NetBoxError(code, '', { issues }).message;
  const ofSummary = remedies.filter((remedy) => !issues.some((issue) => issue.remedies?.includes(remedy)));
  return new NetBoxError(code, reword(message.slice(0, message.length - lines.length), ofSummary, names), {
    issues: issues.map(({ remedies: own = remedies, ...issue }) =>
      adapt({ ...issue, fix: reword(issue.fix, own, names) }),
    ),
  });
}

/** An issue's key, or the front end's own name if that is one of these options. */
export function keyIn(options: Names, { key, reason }: Issue): string {
  // `limit=5` is refused as a filter, under the key that the option has too.
  return Object.hasOwn(options, key) && !reason.includes('no such filter') ? (options[key] as string) : key;
}
