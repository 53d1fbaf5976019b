import type { Row } from '../base/records.js';
import type { Grouping, Path } from '../query/paths/path.js';
import { PathValues } from '../query/paths/values.js';

type Value = string | number | boolean | null;

export interface Group {
  key: Record<string, Value>;
  count: number;
  sum?: Record<string, number | null>;
  min?: Record<string, Value>;
  max?: Record<string, Value>;
}

/** The server's decimals have at most this many places. Sums are kept in whole millionths, so that 0.1 and 0.2 make 0.3. */
const SCALE = 1e6;

/** A sum as its whole part and its millionths, each of which stays exact. */
type Sum = { whole: number; millionths: number } | null;

interface Totals {
  readonly key: Value[];
  count: number;
  readonly sums: Sum[];
  readonly least: Value[];
  readonly most: Value[];
}

/** Adds rows up as they come, so that memory grows with the groups and not with the rows. */
export class Tally {
  readonly #groups = new Map<string, Totals>();
  readonly #values = new PathValues();

  constructor(private readonly paths: Grouping) {
    // With nothing to group by there is one group, even of no rows.
    if (paths.by.length === 0) this.#totalsOf([]);
  }

  #totalsOf(key: Value[]): Totals {
    const { sum, min, max } = this.paths;
    const id = JSON.stringify(key);
    const totals = this.#groups.get(id) ?? {
      key,
      count: 0,
      sums: sum.map(() => null),
      least: min.map(() => null),
      most: max.map(() => null),
    };
    this.#groups.set(id, totals);
    return totals;
  }

  add(row: Row): void {
    const { by, sum, min, max } = this.paths;
    const valueAt = (path: Path): Value => this.#values.at(row, path) as Value;
    const totals = this.#totalsOf(by.map(valueAt));
    totals.count++;
    for (const [at, path] of sum.entries()) totals.sums[at] = plus(totals.sums[at] ?? null, valueAt(path));
    for (const [at, path] of min.entries()) totals.least[at] = extreme(totals.least[at] ?? null, valueAt(path), -1);
    for (const [at, path] of max.entries()) totals.most[at] = extreme(totals.most[at] ?? null, valueAt(path), 1);
  }

  /** Largest first. Groups of one size go by their keys, with null last, so that the order does not depend on the route. */
  groups(): Group[] {
    const { by, sum, min, max } = this.paths;
    const named = <T>(paths: readonly Path[], values: readonly T[]): Record<string, T> =>
      Object.fromEntries(paths.map(({ name }, at) => [name, values[at] as T]));
    return [...this.#groups.values()]
      .sort(
        (a, b) =>
          b.count - a.count || (a.key.map((value, at) => compareKeys(value, b.key[at] ?? null)).find(Boolean) ?? 0),
      )
      .map(({ key, count, sums, least, most }) => ({
        key: named(by, key),
        count,
        ...(sum.length > 0 && {
          sum: named(
            sum,
            sums.map((each) => each && Number((each.whole + each.millionths / SCALE).toFixed(6))),
          ),
        }),
        ...(min.length > 0 && { min: named(min, least) }),
        ...(max.length > 0 && { max: named(max, most) }),
      }));
  }
}

function plus(sum: Sum, value: Value): Sum {
  if (value === null) return sum;
  const whole = Math.trunc(Number(value));
  return {
    whole: (sum?.whole ?? 0) + whole,
    millionths: (sum?.millionths ?? 0) + Math.round((Number(value) - whole) * SCALE),
  };
}

function extreme(best: Value, value: Value, direction: 1 | -1): Value {
  if (best === null || value === null) return best ?? value;
  // Times may have different offsets. Where they agree to the millisecond, the text has the microseconds.
  const magnitude = (each: Value): number =>
    typeof each === 'string' && /^\d{4}-/.test(each) ? Date.parse(each) : Number(each);
  return direction * (magnitude(value) - magnitude(best) || compareKeys(value, best)) > 0 ? value : best;
}

function compareKeys(a: Value, b: Value): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a < b ? -1 : Number(a > b);
}
