/**
 * About how long a value is as JSON, without writing it out. Rows share the objects that they include, so a few rows
 * that go back and forth along a relation can stand for gigabytes. Each shared object is measured once.
 */
export function jsonSize(value: unknown, known = new Map<object, number>()): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 2 : 4;
  let size = known.get(value);
  if (size !== undefined) return size;
  size = 2;
  const isList = Array.isArray(value);
  for (const [key, part] of Object.entries(value)) size += (isList ? 1 : key.length + 4) + jsonSize(part, known);
  known.set(value, size);
  return size;
}
