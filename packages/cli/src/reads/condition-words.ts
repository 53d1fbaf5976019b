import type { Condition, Example } from '@netbox-ts/shared/reword';
import { quoted } from '../arguments/quoted.js';
import { whereText } from '../arguments/where.js';

const LOGIC = ['OR', 'AND', 'NOT', 'WHERE'];

/** A condition as arguments: `site: { name: ... }` becomes `site.name=…`. */
export function asArguments(condition: Condition): string {
  const json = JSON.stringify(condition, (_, value) => filledIn(value));
  return wordsOf(condition, [])?.join(' ') ?? `--filters ${quoted(json)}`;
}

/** A blank that is one word keeps it, and any other becomes an ellipsis. */
function filledIn(value: Example): Example {
  if (typeof value === 'symbol') return /^\w+$/.exec(value.description ?? '')?.[0] ?? '…';
  return Object.hasOwn(Object(value), '...') ? { KEY: '…' } : value;
}

/** Undefined where only JSON can say it. */
function wordsOf(example: Example, path: readonly string[], sign = '='): string[] | undefined {
  const [key, value] = [path.join('.'), filledIn(example)];
  if (typeof value !== 'object') return [`${key}${sign}${quoted(String(value))}`];
  if (Array.isArray(value)) return all(value.map((item) => wordsOf(item, path, sign)));
  const entries = Object.entries(value);
  if (entries.length === 0) {
    const isUnset = (path.at(-1) === 'none') === (sign === '=');
    return [`${key.replace(/\.none$/, '')}${isUnset ? '=' : '!='}null`];
  }
  return all(
    entries.map(([name, inner]) => {
      if (name === 'WHERE' && path.length === 0 && sign === '=') return whereFlags(inner);
      if (name === 'NOT' && path.length === 0 && Object.keys(inner).length === 1) return wordsOf(inner, [], '!=');
      return LOGIC.includes(name) ? undefined : wordsOf(inner, name === 'some' ? path : [...path, name], sign);
    }),
  );
}

function all(parts: (string[] | undefined)[]): string[] | undefined {
  return parts.includes(undefined) ? undefined : (parts.flat() as string[]);
}

/** Each test of a `WHERE` as a flag. A bare value, or another path, is `equals`. */
function whereFlags(tests: Example): string[] | undefined {
  const plain = JSON.parse(JSON.stringify(tests, (_, value) => filledIn(value))) as Record<string, unknown>;
  return all(
    Object.entries(plain).flatMap(([path, test]) => {
      const isBare = typeof test !== 'object' || test === null || 'path' in test;
      return Object.entries(isBare ? { equals: test } : test).map(([operator, value]) => {
        const text = whereText(path, operator, value);
        return text === undefined ? undefined : [`--where ${quoted(text)}`];
      });
    }),
  );
}
