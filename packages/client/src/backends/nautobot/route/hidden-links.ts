import { type Id, idOf, type Row } from '../../../base/records.js';
import type { RestRead } from '../rest/rows.js';
import type { Column, Mapping } from './mapping.js';
import { readList } from './request.js';

/** GraphQL sends null for a related row that the token may not view, where REST sends its id. */
export class HiddenLinks {
  readonly #links: readonly string[];
  /** By field, whether a row's link is truly unset. Each is asked once, when the first null shows. */
  readonly #isUnset = new Map<string, Promise<(id: Id) => boolean>>();

  constructor(
    private readonly read: RestRead,
    private readonly mapping: Mapping,
  ) {
    const isDoubtful = ({ is, mayOmit }: Column): boolean => is === 'nested' && !mayOmit;
    this.#links = mapping.columns.filter(isDoubtful).map(({ name }) => name);
  }

  /** Whether most of such rows would have to be read by REST all the same. */
  areMostlyUnsure(rows: readonly Row[]): boolean {
    const links = this.#links.filter((name) => !this.#canAskAbout(name));
    return rows.filter((row) => links.some((name) => row[name] === null)).length > rows.length / 2;
  }

  /** The rows with a null that may stand for a hidden row. */
  async among(rows: readonly Row[]): Promise<Row[]> {
    const found = this.#links.map(async (name) => {
      const nulls = rows.filter((row) => row[name] === null);
      if (nulls.length === 0 || !this.#canAskAbout(name)) return nulls;
      const asked = this.#isUnset.get(name) ?? this.#ask(name, nulls.length * 2 < rows.length);
      this.#isUnset.set(name, asked);
      const isUnset = await asked;
      return nulls.filter((row) => !isUnset(idOf(row)));
    });
    return (await Promise.all(found)).flat();
  }

  #canAskAbout(link: string): boolean {
    const { fields, filters } = this.read.query.type;
    return fields.get(link)?.nullable === true && filters.has(`${link}__isnull`);
  }

  /** Filters see hidden rows. It reads the ids of the rows with the link, or of those without, whichever are fewer. */
  async #ask(link: string, forUnset: boolean): Promise<(id: Id) => boolean> {
    const { list, args } = this.mapping;
    const test = { name: `${link}__isnull`, type: 'Boolean', value: forUnset };
    const request = { list, args: [...args.filter(({ name }) => name !== test.name), test], select: ['id'] };
    const ids = new Set((await readList(this.read.transport, request, this.read.signal)).map(idOf));
    return (id) => ids.has(id) === forUnset;
  }
}
