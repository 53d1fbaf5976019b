const LONGEST_SHOWN = 100;

/** A caller's value, short enough for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return `'${JSON.stringify(value.slice(0, LONGEST_SHOWN)).slice(1, -1)}${value.length > LONGEST_SHOWN ? '…' : ''}'`;
  }
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Date) return 'a Date';
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
