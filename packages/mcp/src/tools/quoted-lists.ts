import type { Row } from '../shape/record.js';

/**
 * Warns of each filter value that is a JSON list inside a string. A text filter takes it as one name, which matches
 * nothing without an error. It is not unpacked, since a name may really be written so.
 */
export function quotedListWarnings(filters: Readonly<Row> = {}): string[] {
  return Object.entries(filters)
    .filter(([, value]) => typeof value === 'string' && /^\s*\[\s*(["']).*\1\s*\]\s*$/s.test(value))
    .map(
      ([key]) => `${key}: The value was matched as one text, brackets and all. For several values give a JSON list.`,
    );
}
