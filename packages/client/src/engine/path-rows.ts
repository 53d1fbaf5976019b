import { idOf, type Row } from '../base/records.js';
import { ranksOf, withUnit } from '../query/paths/ranks.js';
import { scaleOf } from '../query/paths/scale.js';
import { PathValues } from '../query/paths/values.js';
import { changed, type Dotted, type Query, type Sort } from '../query/query.js';
import type { Executor, WholeReadOptions } from './backend.js';
import { withReadings } from './needs.js';

/** The query's rows in the order of its `sort`. They are read once, with the fields that the keys need beside its own. */
export async function sortedRows(
  executor: Executor,
  query: Query,
  sort: Sort,
  options: WholeReadOptions,
): Promise<Row[]> {
  const rows = await executor.all(
    withReadings(changed(query, { sort: undefined }), [sort.query], executor.backend),
    options,
  );
  // A row that has been deleted meanwhile is left out.
  const shown = await executor.shown(sort.query, rows);
  const values = new PathValues();
  const columns = sort.keys.map(({ path, unit, direction }) => {
    const at = (row: Row): unknown =>
      unit ? withUnit(values.plain(row, path), values.plain(row, unit)) : values.plain(row, path);
    const ranks = ranksOf(shown.map(at), scaleOf(path));
    for (const warning of values.warnings(path)) executor.warn(warning);
    return direction > 0 ? ranks : ranks.map((rank) => -rank);
  });
  // The rows come in the order of ids and the sort is stable, so ids break ties.
  const places = shown.map((_, at) => at);
  places.sort((a, b) => {
    for (const ranks of columns) if (ranks[a] !== ranks[b]) return (ranks[a] as number) - (ranks[b] as number);
    return 0;
  });
  const left = shown.length < rows.length ? new Set(shown.map(idOf)) : undefined;
  const kept = left ? rows.filter((row) => left.has(idOf(row))) : rows;
  return places.map((at) => kept[at] as Row);
}

/** Puts the values of a query's dotted fields into its rows, and keeps what it learns of them from page to page. */
export class DottedFields {
  readonly #values = new PathValues();

  constructor(private readonly dotted: Dotted) {}

  /** `reading` is a row as the paths need it. */
  valuesIn(reading: Row): unknown[] {
    return this.dotted.paths.map((path) => this.#values.plain(reading, path));
  }

  added(own: Row, values: readonly unknown[]): Row {
    const { keys, paths } = this.dotted;
    const row: Row = {};
    for (const key of keys) row[key] = own[key];
    for (const [at, { name }] of paths.entries()) row[name] = values[at];
    return Object.assign(row, own);
  }

  warnings(): string[] {
    return this.dotted.paths.flatMap((path) => this.#values.warnings(path));
  }
}
