import { NetBoxError } from '../base/netbox-error.js';
import { type Id, idOf, type Row } from '../base/records.js';
import { show } from '../base/show.js';
import { FIGURE_OPTIONS, type FigureOption, type Path } from '../query/paths/path.js';
import { keyOf, scaleOf } from '../query/paths/scale.js';
import { PathValues } from '../query/paths/values.js';
import type { Grouping } from '../query/query.js';

export type Group = { key: Record<string, unknown>; count: number } & {
  [Option in FigureOption | 'counts']?: Record<string, unknown>;
};

/** The server's decimals have at most this many places. Sums are kept in whole millionths, so that 0.1 and 0.2 make 0.3. */
const SCALE = 1e6;
/** Lists side by side in `by` multiply. */
const MOST_KEYS_OF_A_ROW = 100_000;

/** Takes in each member's value at one path, and gives the figure so far. */
interface Figure {
  add(value: unknown, id: Id): void;
  result(): unknown;
}

const FIGURES: Record<FigureOption, (path: Path, compareIds: (a: Id, b: Id) => number) => Figure> = {
  sum: (path) => total(path, (sum) => Number(sum.toFixed(6))),
  avg: (path) => total(path, (sum, count) => sum / count),
  min: (path) => extreme(path, -1),
  max: (path) => extreme(path, 1),
  countDistinct(path) {
    const [seen, scale] = [new Set<unknown>(), scaleOf(path)];
    return { add: eachItem((item) => seen.add(keyOf(item, scale))), result: () => seen.size };
  },
  list(_path, compareIds) {
    const members: [Id, unknown][] = [];
    return {
      add: (value, id) => void members.push([id, value]),
      result: () => members.sort(([a], [b]) => compareIds(a, b)).map(([, value]) => value),
    };
  },
};

interface Tallied {
  readonly key: readonly unknown[];
  count: number;
  readonly counts: number[];
  readonly figures: readonly Figure[];
}

/** Adds rows up as they come, so that memory grows with the groups and not with the rows. */
export class Tally {
  readonly values = new PathValues();
  readonly #groups = new Map<string, Tallied>();
  readonly #asked: { option: FigureOption; path: Path }[];
  /** The places in `by` of the paths through each list. Those go item by item together. */
  readonly #sides: number[][];
  /** The unit that each amount has had so far. */
  readonly #units = new Map<Path, unknown>();

  /** `meeting` has the ids of the rows that meet each of the grouping's `counts`. */
  constructor(
    private readonly grouping: Grouping,
    private readonly meeting: readonly ReadonlySet<Id>[],
    private readonly compareIds: (a: Id, b: Id) => number,
  ) {
    const { by } = grouping;
    this.#asked = FIGURE_OPTIONS.flatMap((option) => grouping[option].map((path) => ({ option, path })));
    const lists = by.map(({ name, list }) => list ?? name);
    this.#sides = [...new Set(lists)].map((list) => lists.flatMap((each, at) => (each === list ? at : [])));
    // With nothing to group by there is one group, even of no rows.
    if (by.length === 0) this.#groupAt('[]', []);
  }

  add(row: Row): void {
    const id = idOf(row);
    this.#checkUnits(row);
    const amounts = this.#asked.map(({ path }) => this.values.plain(row, path));
    const values = this.grouping.by.map((path) => this.values.plain(row, path));
    const keys = values.some(Array.isArray) ? this.#keysOf(values) : [values];
    for (const [identity, key] of new Map(keys.map((each) => [JSON.stringify(each), each]))) {
      const group = this.#groupAt(identity, key);
      group.count++;
      for (const [at, ids] of this.meeting.entries()) if (ids.has(id)) (group.counts[at] as number)++;
      for (const [at, figure] of group.figures.entries()) figure.add(amounts[at], id);
    }
  }

  groups(): Group[] {
    const { by, counts } = this.grouping;
    return [...this.#groups.values()].map(({ key, count, figures, counts: met }) => {
      const group: Group = { key: Object.fromEntries(by.map(({ name }, at) => [name, key[at]])), count };
      if (counts.length > 0) group.counts = Object.fromEntries(counts.map(({ name }, at) => [name, met[at]]));
      for (const [at, { option, path }] of this.#asked.entries())
        group[option] = { ...group[option], [path.name]: figures[at]?.result() };
      return group;
    });
  }

  /** A figure over metres and feet alike would be wrong. */
  #checkUnits(row: Row): void {
    for (const { amount, unit } of this.grouping.units) {
      const amounts = itemsOf(this.values.plain(row, amount));
      for (const [at, own] of itemsOf(this.values.plain(row, unit)).entries()) {
        if (amounts[at] === null) continue;
        const usual = this.#units.has(amount) ? this.#units.get(amount) : own;
        this.#units.set(amount, usual);
        if (own !== usual)
          throw noFigure(
            amount.name,
            `Some rows have it in ${show(usual)}, and others in ${show(own)}.`,
            `Put ${unit.name} in by.`,
          );
      }
    }
  }

  #groupAt(identity: string, key: readonly unknown[]): Tallied {
    const known = this.#groups.get(identity);
    if (known) return known;
    const figures = this.#asked.map(({ option, path }) => FIGURES[option](path, this.compareIds));
    const group = { key, count: 0, counts: this.meeting.map(() => 0), figures };
    this.#groups.set(identity, group);
    return group;
  }

  /** One key for each item of a list, and null for a list without any. */
  #keysOf(values: readonly unknown[]): unknown[][] {
    let keys = [[...values]];
    for (const side of this.#sides) {
      const lists = side.map((at) => itemsOf(values[at]));
      // Under a further list, the items no longer line up.
      const areInStep = lists.every((items) => items.length === lists[0]?.length);
      for (const places of areInStep ? [side] : side.map((at) => [at])) {
        const items = places.map((at) => itemsOf(values[at]));
        if (keys.length * (items[0]?.length ?? 1) > MOST_KEYS_OF_A_ROW) throw tooManyKeys();
        keys = keys.flatMap((key) =>
          (items[0] ?? []).map((_, nth) =>
            key.map((part, at) => (places.includes(at) ? items[places.indexOf(at)]?.[nth] : part)),
          ),
        );
      }
    }
    return keys;
  }
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? (value.length > 0 ? value : [null]) : [value];
}

/** A figure takes in each item of a list, and skips unset values. */
function eachItem(add: (item: unknown) => unknown): Figure['add'] {
  return (value) => {
    for (const item of itemsOf(value)) if (item !== null) add(item);
  };
}

/** The whole part and the millionths are added apart, so that each stays exact. */
function total(path: Path, finish: (sum: number, count: number) => number): Figure {
  let [whole, millionths, count] = [0, 0, 0];
  return {
    add: eachItem((item) => {
      const amount = amountOf(item, path);
      whole += Math.trunc(amount);
      millionths += Math.round((amount % 1) * SCALE);
      count++;
    }),
    result: () => (count > 0 ? finish(whole + millionths / SCALE, count) : null),
  };
}

function extreme(path: Path, direction: 1 | -1): Figure {
  const scale = scaleOf(path);
  let best: { value: unknown; size: number } | undefined;
  return {
    add: eachItem((value) => {
      const size =
        scale === 'date' || scale === 'instant' ? (keyOf(value, 'instant') as number) : amountOf(value, path);
      if (!best || direction * (size - best.size) > 0) best = { value, size };
    }),
    result: () => best?.value ?? null,
  };
}

/** A figure that left out what is not a number would be wrong without a sign. */
function amountOf(value: unknown, { name, kind }: Path): number {
  if (typeof value === 'number' || kind !== 'json') return Number(value);
  throw noFigure(name, `A row has ${show(value)} there, which is not a number.`, 'Leave such rows out with WHERE.');
}

function noFigure(key: string, reason: string, fix: string): NetBoxError {
  return new NetBoxError('refused', 'The figure cannot be worked out.', { issues: [{ key, reason, fix }] });
}

function tooManyKeys(): NetBoxError {
  const reason = `Its lists put one row in more than ${MOST_KEYS_OF_A_ROW} groups.`;
  return new NetBoxError('refused', 'The read was refused.', {
    issues: [{ key: 'by', reason, fix: 'Group by fewer lists.' }],
  });
}
