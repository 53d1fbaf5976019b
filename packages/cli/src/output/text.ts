/** What a terminal would obey instead of showing: controls, line separators, and marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const LAYOUT = /[\n\t]/;

/** Writes the unsafe characters as JSON would escape them. Line feeds and tabs stay. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (one) =>
    LAYOUT.test(one) ? one : `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function oneLine(text: string): string {
  return printable(text.replace(/(\r?\n|\t)+/g, ' '));
}

/** JSON leaves some unsafe characters as they are. Escaping them changes no value. */
export function jsonText(value: unknown, indent?: number): string {
  return printable(JSON.stringify(value, null, indent));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
