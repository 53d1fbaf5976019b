import { type Id, idOf, type Row } from '../../../base/records.js';
import type { Delta } from '../../../methods/types/watch.js';
import type { Held } from './watched.js';

/** A caller may change the row that it is given, so its text is what counts. */
interface Entry {
  readonly id: Id;
  readonly text: string;
  readonly shown: Row;
}

/** The rows of a watch at one time, in their order. Each change makes new ones, so a failed refresh leaves these whole. */
export class WatchedRows implements Held {
  readonly #byId = new Map<Id, Entry>();
  #shown: Row[] | undefined;

  constructor(
    private readonly hidesId: boolean,
    entries: Iterable<Entry> = [],
  ) {
    for (const entry of entries) this.#byId.set(entry.id, entry);
  }

  get size(): number {
    return this.#byId.size;
  }

  get ids(): Id[] {
    return [...this.#byId.keys()];
  }

  get shown(): Row[] {
    this.#shown ??= [...this.#byId.values()].map(({ shown }) => shown);
    return this.#shown;
  }

  /** Copies, with their ids. */
  saved(): Row[] {
    return [...this.#byId.values()].map(({ text }) => JSON.parse(text));
  }

  mentions(part: string): boolean {
    for (const { text } of this.#byId.values()) if (text.includes(part)) return true;
    return false;
  }

  /** These rows in place of all. */
  replacedBy(rows: readonly Row[]): WatchedRows {
    return new WatchedRows(
      this.hidesId,
      rows.map((row) => this.#entryOf(row)),
    );
  }

  /** `rows` in place of those with the ids `asked`. New ones come last. */
  patched(asked: readonly Id[], rows: readonly Row[]): WatchedRows {
    const next = new WatchedRows(this.hidesId, [...this.#byId.values(), ...rows.map((row) => this.#entryOf(row))]);
    const found = new Set(rows.map(idOf));
    for (const id of asked) if (!found.has(id)) next.#byId.delete(id);
    return next;
  }

  /** Nothing unless `ids` are exactly those of the rows. */
  inOrder(ids: readonly Id[]): WatchedRows | undefined {
    const entries = ids.flatMap((id) => this.#byId.get(id) ?? []);
    return entries.length === ids.length && ids.length === this.size
      ? new WatchedRows(this.hidesId, entries)
      : undefined;
  }

  /** What leads from these rows to `next`, which differs at most in the rows `among`. */
  deltaTo(next: WatchedRows, among: Iterable<Id> = new Set([...next.ids, ...this.ids])): Delta<Row> {
    const delta: Delta<Row> = { added: [], changed: [], removed: [] };
    for (const id of among) {
      const [before, after] = [this.#byId.get(id), next.#byId.get(id)];
      if (before === after) continue;
      const earlier = before && this.#shownOf(JSON.parse(before.text));
      if (earlier && after) delta.changed.push({ before: earlier, after: after.shown });
      else if (earlier) delta.removed.push(earlier);
      else if (after) delta.added.push(after.shown);
    }
    return delta;
  }

  /** A row that has not changed stays the same object. */
  #entryOf(row: Row): Entry {
    const [id, text] = [idOf(row), JSON.stringify(row)];
    const known = this.#byId.get(id);
    return known?.text === text ? known : { id, text, shown: this.#shownOf(row) };
  }

  #shownOf(row: Row): Row {
    if (!this.hidesId) return row;
    const { id: _, ...shown } = row;
    return shown;
  }
}
