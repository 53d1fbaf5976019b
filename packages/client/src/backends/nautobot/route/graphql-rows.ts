import { inOrder, type Task } from '../../../base/paging/in-order.js';
import { collect, type Id, idOf, type Row } from '../../../base/records.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { planParts } from '../../../plan/parts.js';
import { changed, idDirection, type Query, withIds } from '../../../query/query.js';
import { ABILITIES, compareIds } from '../ids.js';
import { fetchPage, type Page } from '../rest/pages.js';
import { roomIn } from '../rest/parameters.js';
import { type RestRead, rowsById, sizeOf } from '../rest/rows.js';
import { HiddenLinks } from './hidden-links.js';
import type { Mapping } from './mapping.js';
import { byIds, Detour, readList } from './request.js';
import { RestForm } from './rest-form.js';

/** One answer with more rows would come near the time limit of a request. */
const MOST_AT_ONCE = 50_000;

/** One whole read by GraphQL, whose lists need no paging. The parts of its query share what it learns of REST's form. */
export class GraphqlRows {
  readonly #form: RestForm;
  readonly #opened: ReadonlyMap<Id, Row>;

  /** `opening` is the first page by REST, which has shown that the token may view the type and the filters are valid. */
  constructor(
    private readonly read: RestRead & { readonly streams: boolean },
    { columns }: Mapping,
    private readonly opening: Page,
  ) {
    this.#form = new RestForm(read.query.type, columns);
    this.#opened = new Map(opening.rows.map((row) => [idOf(row), row]));
  }

  /**
   * The rows of a query that stands for `parts` of the read's parts, in the order of ids. It throws a `Detour` where REST
   * must answer instead.
   */
  async *of(query: Query, mapping: Mapping, parts: number): AsyncGenerator<Row[]> {
    const { transport, pageSize, streams, signal } = this.read;
    const hidden = new HiddenLinks(this.read, mapping);
    if (hidden.areMostlyUnsure(this.opening.rows))
      throw new Detour('GraphQL cannot tell unset links from hidden ones.');
    const select = mapping.columns.map((column) => column.select);
    const expected = query.terms.find(({ rule }) => rule.key === 'id')?.values.length ?? this.opening.count * parts;
    if (select.join() === 'id' || expected <= (streams ? pageSize : MOST_AT_ONCE))
      return yield* inPages(await this.#asRest(await this.#list(query, mapping, select), hidden), pageSize);

    const ids = (await this.#list(query, mapping, ['id'])).map(idOf);
    const tasks = inPages(ids, Math.min(pageSize, PAGE_SIZE)).map(
      (some): Task<Row[]> =>
        async (own) => {
          const found = await readList(transport, { ...mapping, args: [byIds(some)], select }, own);
          return { value: await this.#asRest(inOrderOfIds(query, found), hidden) };
        },
    );
    yield* inOrder(tasks.values(), transport.concurrency, signal);
  }

  async #list(query: Query, mapping: Mapping, select: readonly string[]): Promise<Row[]> {
    const { transport, signal } = this.read;
    const rows = await readList(transport, { ...mapping, select }, signal);
    // Unless rows are being added or deleted, both APIs must find as many.
    if (query === this.read.query && rows.length !== this.opening.count) {
      const { count } = await fetchPage(transport, query, { limit: 1 }, signal);
      if (count === this.opening.count) throw new Detour('GraphQL and REST count different rows.');
    }
    return inOrderOfIds(query, rows);
  }

  async #asRest(rows: readonly Row[], hidden: HiddenLinks): Promise<Row[]> {
    const form = this.#form;
    const unsure = new Set(await hidden.among(rows));
    const reread = await this.#byRest([...unsure]);
    const gone = new Set<Row>();
    const prove = (row: Row, byRest: Row | undefined): unknown => (byRest ? form.prove(row, byRest) : gone.add(row));
    const sure = (): Row[] => rows.filter((row) => !unsure.has(row) && !gone.has(row));

    for (const row of sure()) if (this.#opened.has(idOf(row))) prove(row, this.#opened.get(idOf(row)));
    // An example that has been deleted gives way to another.
    for (let examples = form.examplesIn(sure()); examples.length > 0; ) {
      const sent = await this.#byRest(examples);
      for (const row of examples) prove(row, sent.get(idOf(row)));
      examples = sent.size < examples.length ? form.examplesIn(sure()) : [];
    }
    return rows.flatMap<Row>((row) => {
      if (unsure.has(row)) return reread.get(idOf(row)) ?? [];
      return gone.has(row) ? [] : form.of(row);
    });
  }

  async #byRest(rows: readonly Row[]): Promise<Map<Id, Row>> {
    const { transport, signal } = this.read;
    const wanted = changed(withIds(this.read.query, rows.map(idOf)), { ordering: [] });
    const { parts } = planParts({ queries: [wanted] }, { ...ABILITIES, room: roomIn(transport, wanted) });
    const lists = parts.map(async (query) => {
      const read = { ...this.read, query, pageSize: PAGE_SIZE };
      return collect(rowsById(read, await fetchPage(transport, query, { limit: sizeOf(read) }, signal)));
    });
    return new Map((await Promise.all(lists)).flat().map((row) => [idOf(row), row]));
  }
}

/** A filter through a join repeats rows. */
function inOrderOfIds(query: Query, rows: readonly Row[]): Row[] {
  const direction = idDirection(query) ?? 1;
  const distinct = new Map(rows.map((row) => [idOf(row), row]));
  return [...distinct.values()].sort((a, b) => direction * compareIds(idOf(a), idOf(b)));
}

function inPages<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
