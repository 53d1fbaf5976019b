import { isRecord, type Row } from '@netbox-ts/client/base/records';
import type { Column, Step } from './column.js';

const MOST_KEYS_SHOWN = 30;

/**
 * Each row as its columns' values, keyed by path. Whatever is unset on the way gives null, a list on the way gives a
 * list, and a choice is its value. A key that none of the rows has is warned of, since its nulls may be a misspelling.
 */
export function valuesAt(rows: readonly unknown[], columns: readonly Column[]): { rows: Row[]; warnings: string[] } {
  const keysAt = new Map<Step, Set<string>>();

  function valueAt(at: unknown, steps: readonly Step[]): unknown {
    const [step, ...rest] = steps;
    if (!step) return at ?? null;
    if (Array.isArray(at)) return at.map((item) => valueAt(item, steps));
    if (step.isUnchecked && at !== null && at !== undefined) {
      const keys = keysAt.get(step) ?? new Set();
      keysAt.set(step, keys);
      if (isRecord(at) && !keys.has(step.key)) for (const key of Object.keys(at)) keys.add(key);
    }
    if (!isRecord(at) || !Object.hasOwn(at, step.key)) return null;
    return step.only && at[step.only.typeField] !== step.only.target ? null : valueAt(at[step.key], rest);
  }

  const entry = (row: unknown, { path, steps, field }: Column): [string, unknown] => {
    const value = valueAt(row, steps);
    return [path, field.kind === 'choice' ? choiceValue(value) : value];
  };
  const picked = rows.map((row) => Object.fromEntries(columns.map((column) => entry(row, column))));
  const warnings = columns.flatMap(({ path, steps, advice }) => {
    const missing = steps.find((step) => keysAt.get(step)?.has(step.key) === false);
    if (!missing) return [];
    const keys = [...(keysAt.get(missing) ?? [])].slice(0, MOST_KEYS_SHOWN).join(', ');
    return `${path}: It is null because none of these rows has ${missing.key} there.${keys && ` They have ${keys}.`}${advice ? ` ${advice}` : ''}`;
  });
  return { rows: picked, warnings };
}

function choiceValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(choiceValue);
  return isRecord(value) ? value.value : value;
}
