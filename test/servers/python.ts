/** A Python expression for plain data, given `import json`. */
export function fromJson(value: unknown): string {
  // A JSON string is also a Python string.
  return `json.loads(${JSON.stringify(JSON.stringify(value))})`;
}
