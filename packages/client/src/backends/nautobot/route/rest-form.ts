import type { TypeModel } from '@netbox-ts/catalog';
import { mapValues, type Row } from '../../../base/records.js';
import type { Column } from './mapping.js';
import { Detour } from './request.js';

/** Turns GraphQL's rows into REST's. What only REST can say, it learns from rows that REST has sent. */
export class RestForm {
  /** By field, REST's value for each of GraphQL's names of a choice. */
  readonly #choices = new Map<string, Map<unknown, unknown>>();
  readonly #api: string;
  readonly #noCustomValues: Row;

  constructor(
    private readonly type: TypeModel,
    private readonly columns: readonly Column[],
    example: Row,
  ) {
    // The server writes links with the address that it takes for its own.
    this.#api = String(example.url).slice(0, -`${type.endpoint}/${example.id}/`.length);
    this.#noCustomValues = mapValues((example.custom_fields ?? {}) as Row, () => null);
    for (const { name, is } of columns) if (is === 'choice') this.#choices.set(name, new Map([[null, null]]));
  }

  /** A row for each choice that has not been seen by REST yet. */
  examplesIn(rows: readonly Row[]): Row[] {
    const examples = [...this.#choices].flatMap(([name, known]) => [
      ...new Map(rows.filter((row) => !known.has(row[name])).map((row) => [row[name], row])).values(),
    ]);
    return [...new Set(examples)];
  }

  /** Takes in one row as each API sent it. */
  learn(byGraphql: Row, byRest: Row): void {
    for (const [name, known] of this.#choices) {
      const value = (byRest[name] as Row | null)?.value ?? byRest[name];
      // The row may have been edited between the two reads.
      if (!known.has(byGraphql[name]) && isNameOf(value, byGraphql[name])) known.set(byGraphql[name], byRest[name]);
    }
  }

  of(row: Row): Row {
    const made: Row = {};
    for (const column of this.columns) made[column.name] = this.#valueOf(row, column);
    return made;
  }

  #valueOf(row: Row, { name, is }: Column): unknown {
    const value = row[name];
    if (is === 'own') return this.#reference(this.type, row.id)[name];
    if (is === 'custom') return mapValues(this.#noCustomValues, (_, key) => (value as Row | null)?.[key] ?? null);
    if (value === null || is === 'plain') return value;
    if (is === 'time') return String(value).replace(/\+00:00$/, 'Z');
    if (is === 'nested') {
      const target = this.type.model.type(this.type.fields.get(name)?.target ?? '') as TypeModel;
      return this.#reference(target, (value as Row).id);
    }
    const choice = this.#choices.get(name)?.get(value);
    if (choice === undefined) throw new Detour(`A choice of ${name} could not be read by REST.`);
    return typeof choice === 'object' ? { ...choice } : choice;
  }

  #reference({ label, endpoint }: TypeModel, id: unknown): Row {
    return { id, object_type: label, url: `${this.#api}${endpoint}/${id}/` };
  }
}

/** GraphQL names a choice in capitals and without its signs, and begins a number with `A_`. */
function isNameOf(value: unknown, name: unknown): boolean {
  const letters = (text: unknown): string =>
    String(text)
      .toUpperCase()
      .replace(/[^A-Z\d]/g, '');
  return letters(name).includes(letters(value));
}
