import type { Row } from '../base/records.js';
import type { Grouping, Path } from '../query/paths/path.js';
import { PathValues } from '../query/paths/values.js';

type Value = string | number | boolean | null;

export type Group = { key: Record<string, Value>; count: number } & {
  [Option in keyof typeof FIGURES]?: Record<string, Value>;
};

/** The server's decimals have at most this many places. Sums are kept in whole millionths, so that 0.1 and 0.2 make 0.3. */
const SCALE = 1e6;

/** Takes in a group's values at one path, and gives the figure so far. It is never given null. */
interface Figure {
  add(value: Value): void;
  result(): Value;
}

const FIGURES = { sum: total, min: () => extreme(-1), max: () => extreme(1) };

/** Adds rows up as they come, so that memory grows with the groups and not with the rows. */
export class Tally {
  readonly #groups = new Map<string, { key: Value[]; count: number; figures: (Figure | undefined)[] }>();
  readonly #values = new PathValues();
  readonly #by: readonly Path[];
  readonly #asked: { option: keyof typeof FIGURES; path: Path }[];

  constructor({ by, ...figures }: Grouping) {
    this.#by = by;
    this.#asked = Object.entries(figures).flatMap(([option, paths]) =>
      paths.map((path) => ({ option: option as keyof typeof FIGURES, path })),
    );
    // With nothing to group by there is one group, even of no rows.
    if (by.length === 0) this.#groups.set('[]', { key: [], count: 0, figures: [] });
  }

  add(row: Row): void {
    const key = this.#by.map((path) => this.#values.at(row, path) as Value);
    const id = JSON.stringify(key);
    const group = this.#groups.get(id) ?? { key, count: 0, figures: [] };
    if (group.count++ === 0) this.#groups.set(id, group);
    for (const [at, { option, path }] of this.#asked.entries()) {
      const value = this.#values.at(row, path) as Value;
      if (value === null) continue;
      group.figures[at] ??= FIGURES[option]();
      group.figures[at].add(value);
    }
  }

  /** Largest first. Groups of one size go by their keys, with null last, so that the order does not depend on the route. */
  groups(): Group[] {
    const byKey = (a: Value[], b: Value[]): number =>
      a.map((value, at) => compareKeys(value, b[at] ?? null)).find(Boolean) ?? 0;
    const sorted = [...this.#groups.values()].sort((a, b) => b.count - a.count || byKey(a.key, b.key));
    return sorted.map(({ key, count, figures }) => {
      const group: Group = { key: Object.fromEntries(this.#by.map(({ name }, at) => [name, key[at] ?? null])), count };
      for (const [at, { option, path }] of this.#asked.entries())
        group[option] = { ...group[option], [path.name]: figures[at]?.result() ?? null };
      return group;
    });
  }
}

/** The whole part and the millionths are added apart, so that each stays exact. */
function total(): Figure {
  let [whole, millionths] = [0, 0];
  return {
    add(value) {
      whole += Math.trunc(Number(value));
      millionths += Math.round((Number(value) % 1) * SCALE);
    },
    result: () => Number((whole + millionths / SCALE).toFixed(6)),
  };
}

function extreme(direction: 1 | -1): Figure {
  let best: Value = null;
  // Times may have different offsets. Where they agree to the millisecond, the text has the microseconds.
  const magnitude = (each: Value): number =>
    typeof each === 'string' && /^\d{4}-/.test(each) ? Date.parse(each) : Number(each);
  return {
    add(value) {
      if (best === null || direction * (magnitude(value) - magnitude(best) || compareKeys(value, best)) > 0)
        best = value;
    },
    result: () => best,
  };
}

function compareKeys(a: Value, b: Value): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a < b ? -1 : Number(a > b);
}
