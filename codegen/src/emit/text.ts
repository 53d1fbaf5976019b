/** A string literal that holds `text`, whatever it contains. */
export function quote(text: string): string {
  return JSON.stringify(text);
}

/** The type that is one of these values. */
export function union(values: readonly (string | number)[]): string {
  return values.map((value) => JSON.stringify(value)).join(' | ') || 'never';
}

/** A template literal that holds `text`, so that a long text keeps its lines and diffs well. */
export function quoteLines(text: string): string {
  return `\`${text.replace(/\\|`|\$(?=\{)/g, '\\$&').replaceAll('\r', '\\r')}\``;
}

/** Hands out type names: each valid, each once, and the same one whenever a key is asked for again. */
export function typeNamer(): (key: string, wanted: string) => string {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  return (key, wanted) => {
    const known = names.get(key);
    if (known) return known;
    // Keywords are lower case, so a capital keeps clear of them.
    let name = wanted.replace(/\W/g, '_').replace(/^(?![A-Z])/, 'T');
    while (taken.has(name)) name += '_';
    taken.add(name);
    names.set(key, name);
    return name;
  };
}
