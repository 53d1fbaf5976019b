import type { TypeModel } from '@netbox-ts/catalog';
import { idOf, mapValues, type Row } from '../../../base/records.js';
import type { Column } from './mapping.js';
import { Detour } from './request.js';

/** The earliest and the latest of some times in UTC. */
type Span = readonly [from: string, to: string];

/**
 * Turns GraphQL's rows into REST's. It learns what only REST can say from rows that both have sent, and wants such an
 * example for each kind of value in each field.
 */
export class RestForm {
  /** By field, the kinds of value that have been proved. A choice's kind is its name, and leads to REST's value. */
  readonly #kinds = new Map<string, Map<unknown, unknown>>();
  /** By field and quarter of a year. REST writes times in the server's zone, which may be UTC only in winter. */
  readonly #spans = new Map<string, Span>();
  #api = '';
  #customKeys: Row = {};

  constructor(
    private readonly type: TypeModel,
    private readonly columns: readonly Column[],
  ) {
    for (const { name } of columns) this.#kinds.set(name, new Map());
  }

  /** The rows that REST must send too, before these can be turned. */
  examplesIn(rows: readonly Row[]): Row[] {
    const examples = new Map<string, Row>();
    const spans = new Map(this.#spans);
    for (const column of this.columns.filter(({ name }) => name !== 'id')) {
      const { name } = column;
      const proved = this.#kinds.get(name);
      for (const row of rows) {
        const kind = kindOf(column, row[name]);
        if (column.is === 'time' && kind !== null)
          for (const end of widen(spans, name, String(row[name]))) examples.set(end, row);
        else if (!proved?.has(kind)) examples.set(`${name} ${JSON.stringify(kind)}`, row);
      }
    }
    return [...new Set(examples.values())];
  }

  /** Takes in one row as each API sent it. It throws a `Detour` if they differ, as they also do after an edit. */
  prove(byGraphql: Row, byRest: Row): void {
    // The server writes links with the address that it takes for its own.
    this.#api ||= String(byRest.url).slice(0, -`${this.type.endpoint}/${byRest.id}/`.length);
    this.#customKeys = (byRest.custom_fields ?? {}) as Row;
    for (const column of this.columns) {
      const { name, is } = column;
      const [value, sent] = [byGraphql[name], byRest[name]];
      const proved = this.#kinds.get(name) as Map<unknown, unknown>;
      const kind = kindOf(column, value);
      if (!proved.has(kind) && (is !== 'choice' || isNameOf(sent, value))) proved.set(kind, sent);
      if (is === 'time' && value !== null) widen(this.#spans, name, String(value));
      const made = this.#valueOf(byGraphql, column);
      const isSame = column.mayOmit ? isPartOf(made, sent) : JSON.stringify(made) === JSON.stringify(sent);
      if (!isSame) throw new Detour(`GraphQL and REST differ in ${name}.`);
    }
  }

  of(row: Row): Row {
    const made: Row = {};
    for (const column of this.columns) made[column.name] = this.#valueOf(row, column);
    return made;
  }

  #valueOf(row: Row, { name, is, target }: Column): unknown {
    const value = row[name];
    if (is === 'own') return this.#reference(this.type, row)[name];
    if (is === 'custom') return mapValues(this.#customKeys, (_, key) => (value as Row | null)?.[key] ?? null);
    if (is === 'choice') {
      const choice = this.#kinds.get(name)?.get(value);
      return choice && typeof choice === 'object' ? { ...choice } : choice;
    }
    if (value === null || is === 'plain') return value;
    if (is === 'time') return String(value).replace(/\+00:00$/, 'Z');
    const reference = (far: unknown): Row => this.#reference(target as TypeModel, far as Row);
    return Array.isArray(value) ? value.map(reference) : reference(value);
  }

  #reference({ label, endpoint }: TypeModel, { id }: Row): Row {
    return { id, object_type: label, url: `${this.#api}${endpoint}/${id}/` };
  }
}

function kindOf({ is }: Column, value: unknown): unknown {
  return is === 'choice' || value === null || value === '' ? value : true;
}

/** Takes a time into the span of its quarter, and gives a name for each end that this moves. */
function widen(spans: Map<string, Span>, field: string, time: string): string[] {
  const quarter = `${field} ${time.slice(0, 4)} ${Math.ceil(Number(time.slice(5, 7)) / 3)}`;
  const span = spans.get(quarter);
  const [from, to] = span ?? [time, time];
  const moved = [...(!span || time < from ? ['from'] : []), ...(!span || time > to ? ['to'] : [])];
  if (moved.length > 0) spans.set(quarter, [time < from ? time : from, time > to ? time : to]);
  return moved.map((end) => `${quarter} ${end}`);
}

/**
 * GraphQL names a choice in capitals and without its signs, begins a number with `A_`, and numbers a name that another
 * choice has taken. A blank choice is null.
 */
function isNameOf(choice: unknown, name: unknown): boolean {
  const value = (choice as Row | null)?.value ?? choice ?? '';
  if (name === null || value === '') return name === null && value === '';
  const letters = (text: unknown): string =>
    String(text)
      .toUpperCase()
      .replace(/[^A-Z\d]/g, '');
  return new RegExp(`^A?${letters(value)}\\d*$`).test(letters(name));
}

function isPartOf(some: unknown, all: unknown): boolean {
  const idsIn = (links: unknown): unknown[] => ([links ?? []].flat() as Row[]).map(idOf);
  return idsIn(some).every((id) => idsIn(all).includes(id));
}
