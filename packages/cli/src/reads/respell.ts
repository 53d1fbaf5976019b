/** A value as the client's advice writes it. Words such as `...` stay text. */
type Literal = string | boolean | Literal[] | { [key: string]: Literal };

const ANY = '…';
const LOGIC = ['OR', 'AND', 'NOT'];
/** A key before something that prose would not hold there. A number alone could be prose, as in "one of: 1, 2". */
const START =
  /(?<![\w.'`-]|\b(?:The|one) )(\w+): (?=['[{]|\.\.\.|(?:true|false)\b)|(?<=\b(?:[Uu]se|as in|with|[Aa]dd) )(\w+): (?=\d)/g;
/** The client puts a value between apostrophes, and leaves those within it as they are. */
const QUOTED = /^'(.*?)'(?!\w)(?![^']*[^\s[(']'(?!\w))/s;
/** What is quoted, and the lists of names and choices that advice offers. */
const VALUES = new RegExp(`(?<!\\w)${QUOTED.source.slice(1)}|(?:one of|The nearest[\\w ]*): .*?(?:\\. [A-Z]|$)`, 'gs');

/** Whether this place lies in somebody's own text, which may look like advice and must stay as it is. */
export function isInValue(advice: string, at: number): boolean {
  return [...advice.matchAll(VALUES)].some(({ 0: text, index }) => index < at && at < index + text.length - 1);
}

/** Rewrites the filters in a piece of advice as arguments: `site: { name: ... }` becomes `site.name=…`. */
export function respell(advice: string): string {
  let done = '';
  let at = 0;
  for (const match of advice.matchAll(START)) {
    const read =
      match.index >= at && !isInValue(advice, match.index) && literalAt(advice, match.index + match[0].length);
    if (!read) continue;
    const conditions = { [match[1] ?? match[2] ?? '']: read.value };
    const words = wordsOf(conditions, []);
    done += advice.slice(at, match.index) + (words?.join(' ') ?? `--filters ${quoted(JSON.stringify(conditions))}`);
    at = read.end;
  }
  return done + advice.slice(at);
}

/** Undefined where only JSON can say it. */
function wordsOf(value: Literal, path: readonly string[], sign = '='): string[] | undefined {
  const key = path.join('.');
  if (typeof value !== 'object') return [`${key}${sign}${quoted(String(value))}`];
  if (Array.isArray(value)) return all(value.map((item) => wordsOf(item, path, sign)));
  const entries = Object.entries(value);
  if (entries.length === 0) {
    const isUnset = (path.at(-1) === 'none') === (sign === '=');
    return [`${key.replace(/\.none$/, '')}${isUnset ? '=' : '!='}null`];
  }
  return all(
    entries.map(([name, inner]) => {
      if (name === 'NOT' && path.length === 0 && Object.keys(inner).length === 1) return wordsOf(inner, [], '!=');
      return LOGIC.includes(name) ? undefined : wordsOf(inner, name === 'some' ? path : [...path, name], sign);
    }),
  );
}

function all(parts: (string[] | undefined)[]): string[] | undefined {
  return parts.includes(undefined) ? undefined : (parts.flat() as string[]);
}

/** As a POSIX shell needs it. */
export function quoted(text: string): string {
  return /^[\p{L}\p{N}_.,:/@+=…-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function literalAt(text: string, start: number): { value: Literal; end: number } | undefined {
  let end = start;
  const take = (pattern: RegExp): string | undefined => {
    const [whole, part] = pattern.exec(text.slice(end)) ?? [];
    end += whole?.length ?? 0;
    return part ?? whole;
  };

  function items<Item>(close: RegExp, item: () => Item | undefined): Item[] | undefined {
    const found: Item[] = [];
    while (take(close) === undefined) {
      const next = item();
      if (next === undefined) return undefined;
      found.push(next);
      take(/^, /);
    }
    return found;
  }

  function entry(): [string, Literal] | undefined {
    if (take(/^\.\.\./)) return ['KEY', ANY];
    const alone = take(/^\w+(?= \})/);
    if (alone) return [alone, ANY];
    const key = take(/^'?([\w.]+)'?: /);
    const value = key && literal();
    return key && value !== undefined ? [key, value] : undefined;
  }

  function literal(): Literal | undefined {
    if (take(/^\[/)) return items(/^\]/, literal);
    if (take(/^\{ ?/)) {
      const entries = items(/^ ?\}/, entry);
      return entries && Object.fromEntries(entries);
    }
    if (take(/^(?:\.\.\.|the \w+)/)) return ANY;
    const word = take(/^(?:true|false)\b/);
    if (word) return word === 'true';
    return take(QUOTED)?.replace(/\\(["\\])/g, '$1') ?? take(/^-?\w+(?:\.\d+)?/);
  }

  const value = literal();
  return value === undefined ? undefined : { value, end };
}
