/** JSON with one line for each value that `isLeaf` picks by its path, so that a diff shows what came and went. */
export function linedJson(value: unknown, isLeaf: (path: string[]) => boolean, path: string[] = []): string {
  const all = typeof value === 'object' && value ? Object.entries(value) : [];
  const entries = all.filter(([, child]) => child !== undefined);
  if (entries.length === 0 || isLeaf(path)) return JSON.stringify(value);
  const indent = '\t'.repeat(path.length);
  const isList = Array.isArray(value);
  const lines = entries.map(([key, child]) => {
    const name = isList ? '' : `${JSON.stringify(key)}: `;
    return `${indent}\t${name}${linedJson(child, isLeaf, [...path, key])}`;
  });
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
