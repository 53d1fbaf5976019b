import { refuse } from './refuse.js';

/** What the arguments of one call may hold in all. */
export const INPUT_LIMITS = { values: 2000, keys: 300, levels: 64, characters: 100_000 } as const;

/**
 * Refuses arguments that would be costly to check, and numbers that JSON has already rounded. It stops at the first
 * limit that is passed, so its own cost is bounded too.
 */
export function checkInput(given: Readonly<Record<string, unknown>>): void {
  const used = { values: 0, keys: 0, levels: 0, characters: 0 };

  function walk(value: unknown, key: string, level: number): void {
    const isObject = typeof value === 'object' && value !== null;
    const keys = isObject && !Array.isArray(value) ? Object.keys(value) : [];
    used.values++;
    used.keys += keys.length;
    used.levels = level;
    used.characters += typeof value === 'string' ? value.length : keys.reduce((sum, name) => sum + name.length, 0);
    for (const [what, most] of Object.entries(INPUT_LIMITS) as [keyof typeof used, number][]) {
      if (used[what] > most) refuse(key, `The arguments hold more than ${most} ${what}.`, 'Ask in parts.');
    }
    if (Number.isInteger(value) && !Number.isSafeInteger(value))
      refuse(key, 'A number above 2^53 is rounded, and would name another object.', 'Give it as text.');
    if (Array.isArray(value)) for (const item of value) walk(item, key, level + 1);
    for (const name of keys)
      walk((value as Record<string, unknown>)[name], level === 0 ? name.slice(0, 100) : key, level + 1);
  }

  walk(given, 'arguments', 0);
}
