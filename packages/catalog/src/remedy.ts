/*
 * Advice is a list of parts, so that the client can print it for TypeScript and each front end in its own spelling.
 *
 *   const nested = condition({ site: { name: ANY } });
 *   const fix = advice`Use ${nested}, or ${remedy('use', 'getObjects')}. Select it${idiom('withFields', '')} and look.`;
 *
 *   String(fix)         Use site: { name: ... }, or getObjects. Select it and look.
 *   print(fix, shell)   Use site.name=…, or netbox-ts get. Select it with --fields and look.
 *
 * Give it as an issue's `fix`, an error's summary or a warning. Join pieces with the tag: a plain template or `+`
 * prints them for TypeScript, and their parts are lost. Callers only ever see strings; see `printed`.
 */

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
}

/** A value in an example of `filters`. A symbol is a blank for the reader to fill in, such as `Symbol('a')`. */
export type Example = string | number | boolean | symbol | readonly Example[] | Condition;
export type Condition = { readonly [key: string]: Example };

/** Any value: `name: ...`. */
export const ANY: unique symbol = Symbol('...');
/** Any conditions: `site: { ... }`. */
export const ANY_KEYS: Condition = { '...': ANY };

/** Two different values or conditions: `tag: [a, b]`. */
export const A_AND_B: readonly Example[] = [Symbol('a'), Symbol('b')];

type Part = string | Remedy | { readonly condition: Condition } | { readonly idiom: string; readonly phrase: string };

export class Advice {
  constructor(readonly parts: readonly Part[]) {}

  toString(): string {
    return print(this);
  }
}

export type Text = string | Advice;

/** How a front end writes the parts. What it leaves out stays as in TypeScript, but for a remedy with no name here. */
export interface Spelling {
  /** Its own name for each method and option of the client that its users can reach. */
  readonly names: Readonly<Record<string, string>>;
  readonly idioms?: Readonly<Record<string, string>>;
  readonly condition?: (condition: Condition) => string;
}

export function advice(texts: readonly string[], ...values: Text[]): Advice {
  return new Advice(texts.flatMap((text, at) => [text, ...partsOf(values[at] ?? '')]));
}

/** Like `join`, but it leaves out the texts that are empty or absent. */
export function joined(texts: readonly (Text | false | undefined)[], separator: string): Advice {
  return new Advice(texts.flatMap((text) => (text ? [separator, ...partsOf(text)] : [])).slice(1));
}

export function distinct(texts: readonly Text[]): Text[] {
  return [...new Map(texts.map((text) => [String(text), text])).values()];
}

export function remedy(action: Remedy['action'], name: string, phrase = name, otherwise?: string): Advice {
  return new Advice([{ action, name, phrase, ...(otherwise && { otherwise }) }]);
}

export function orRaise(name: string, what = name): Advice {
  return remedy('raise', name, `, or raise ${what}`);
}

export function condition(example: Condition): Advice {
  return new Advice([{ condition: example }]);
}

/** Words that a front end may replace with its own, which it lists under `name`. */
export function idiom(name: string, phrase = name): Advice {
  return new Advice([{ idiom: name, phrase }]);
}

/** The advice for a value that no filter can test: `WHERE: { path: ... }`. */
export function useWhere(path: string, test: Example = ANY): Advice {
  return advice`Use ${condition({ WHERE: { [path]: test } })}.`;
}

/** Without a spelling, the text for a TypeScript programmer. */
export function print(text: Text, spelling?: Spelling): string {
  const words = partsOf(text).map((part) => {
    if (typeof part === 'string') return part;
    if ('condition' in part) return (spelling?.condition ?? entriesOf)(part.condition);
    if ('idiom' in part) return spelling?.idioms?.[part.idiom] ?? part.phrase;
    if (!spelling) return part.phrase;
    const own = spelling.names[part.name];
    return own ? part.phrase.replace(new RegExp(`${part.name}(\\(\\))?`), own) : (part.otherwise ?? '');
  });
  return words.join('');
}

/** The `remedies` of an issue or a result; no key if the texts name none. */
export function remediesIn(texts: readonly Text[]): { remedies?: Remedy[] } {
  const remedies = texts.flatMap(partsOf).filter((part) => typeof part !== 'string' && 'action' in part);
  return remedies.length > 0 ? { remedies } : {};
}

/** Fills in the blanks of a table's text, in every part and in the keys of its conditions. */
export function filled(text: Text, fill: (text: string) => string): Text {
  const deep = (value: unknown): unknown => {
    if (typeof value !== 'object') return typeof value === 'string' ? fill(value) : value;
    if (Array.isArray(value)) return value.map(deep);
    return Object.fromEntries(Object.entries(value as object).map(([key, inner]) => [fill(key), deep(inner)]));
  };
  return typeof text === 'string' ? fill(text) : new Advice(deep(text.parts) as Part[]);
}

/** Registered by name, since a front end and the client may each be bundled with a copy of this file. */
const SOURCE = Symbol.for('netbox-ts.advice');

/** What a caller gets, such as an issue or a list of warnings, with the advice that it was printed from hidden on it. */
export function printed<Shown extends object>(shown: Shown, source: object): Shown {
  return Object.defineProperty(shown, SOURCE, { value: source });
}

/** What {@link printed} hid. A copy has lost it, and is its own source. */
export function sourceOf<Source>(shown: Source): Source {
  return (shown as { [SOURCE]?: Source })[SOURCE] ?? shown;
}

function partsOf(text: Text): readonly Part[] {
  return typeof text === 'string' ? [text] : text.parts;
}

function entriesOf(example: Condition): string {
  const entry = ([key, value]: [string, Example]): string =>
    key === '...' ? key : `${key.includes('.') ? `'${key}'` : key}: ${literalOf(value)}`;
  return Object.entries(example).map(entry).join(', ');
}

function literalOf(value: Example): string {
  if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1)}'`;
  if (typeof value !== 'object') return String(typeof value === 'symbol' ? value.description : value);
  if (Array.isArray(value)) return `[${value.map(literalOf).join(', ')}]`;
  return Object.keys(value).length > 0 ? `{ ${entriesOf(value as Condition)} }` : '{}';
}
