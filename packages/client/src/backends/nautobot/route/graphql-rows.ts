import { inOrder, type Task } from '../../../base/paging/in-order.js';
import { collect, type Id, idOf, type Row } from '../../../base/records.js';
import { PAGE_SIZE } from '../../../plan/costs.js';
import { planParts } from '../../../plan/parts.js';
import { changed, idDirection, type Query, withIds } from '../../../query/query.js';
import { ABILITIES, compareIds } from '../ids.js';
import { fetchPage, type Page } from '../rest/pages.js';
import { roomIn } from '../rest/parameters.js';
import { type RestRead, rowsById, sizeOf } from '../rest/rows.js';
import type { Mapping } from './mapping.js';
import { byIds, Detour, readList } from './request.js';
import { RestForm } from './rest-form.js';

/** One answer with more rows would come near the time limit of a request. */
const MOST_AT_ONCE = 50_000;

/** One whole read by GraphQL, whose lists need no paging. The parts of its query share what it learns of REST's form. */
export class GraphqlRows {
  readonly #form: RestForm;

  /** `opening` is the first page by REST, which has shown that the token may view the type and the filters are valid. */
  constructor(
    private readonly read: RestRead & { readonly streams: boolean },
    { columns }: Mapping,
    private readonly opening: Page,
  ) {
    this.#form = new RestForm(read.query.type, columns, opening.rows[0] as Row);
  }

  /** The rows of one part, in the order of ids. It throws a `Detour` where REST must answer instead. */
  async *of(part: Query, mapping: Mapping): AsyncGenerator<Row[]> {
    const { transport, query, pageSize, streams, signal } = this.read;
    const select = mapping.columns.map((column) => column.select);
    const isAtOnce = select.join() === 'id' || this.opening.count <= (streams ? pageSize : MOST_AT_ONCE);
    const hidden = new HiddenLinks(this.read, mapping);
    if (hidden.areMostlyUnsure(this.opening.rows))
      throw new Detour('GraphQL cannot tell unset links from hidden ones.');
    const listed = await readList(transport, { ...mapping, select: isAtOnce ? select : ['id'] }, signal);
    if (part === query) await this.#checkCount(listed.length);
    const rows = inOrderOfIds(part, listed);
    if (isAtOnce) return yield* inPages(await this.#asRest(rows, mapping, hidden), pageSize);
    const tasks = inPages(rows.map(idOf), Math.min(pageSize, PAGE_SIZE)).map(
      (ids): Task<Row[]> =>
        async (own) => {
          const found = await readList(transport, { ...mapping, args: [byIds(ids)], select }, own);
          return { value: await this.#asRest(inOrderOfIds(part, found), mapping, hidden) };
        },
    );
    yield* inOrder(tasks.values(), transport.concurrency, signal);
  }

  /** Unless rows are being added or deleted, both APIs must find as many. */
  async #checkCount(found: number): Promise<void> {
    const { transport, query, signal } = this.read;
    if (found === this.opening.count) return;
    const { count } = await fetchPage(transport, query, { limit: 1 }, signal);
    if (count === this.opening.count) throw new Detour('GraphQL and REST count different rows.');
  }

  async #asRest(rows: readonly Row[], { columns }: Mapping, hidden: HiddenLinks): Promise<Row[]> {
    const form = this.#form;
    const byRest = new Map(this.opening.rows.map((row) => [idOf(row), row]));
    const compared = rows.filter((row) => byRest.has(idOf(row)));
    for (const row of compared) form.learn(row, byRest.get(idOf(row)) as Row);
    const unsure = new Set([...(await hidden.among(rows)), ...form.examplesIn(rows)]);
    const reread = new Map((await this.#byRest([...unsure].map(idOf))).map((row) => [idOf(row), row]));
    for (const row of unsure) if (reread.has(idOf(row))) form.learn(row, reread.get(idOf(row)) as Row);

    for (const row of compared.filter((each) => !unsure.has(each))) {
      const [made, sent] = [form.of(row), byRest.get(idOf(row)) as Row];
      const differs = columns.find(({ name }) => JSON.stringify(made[name]) !== JSON.stringify(sent[name]));
      if (differs) throw new Detour(`GraphQL and REST differ in ${differs.name}.`);
    }
    return rows.flatMap<Row>((row) => (unsure.has(row) ? (reread.get(idOf(row)) ?? []) : form.of(row)));
  }

  async #byRest(ids: readonly Id[]): Promise<Row[]> {
    const { transport, signal } = this.read;
    const wanted = changed(withIds(this.read.query, ids), { ordering: [] });
    const { parts } = planParts({ queries: [wanted] }, { ...ABILITIES, room: roomIn(transport, wanted) });
    const lists = parts.map(async (query) => {
      const read = { ...this.read, query };
      return collect(rowsById(read, await fetchPage(transport, query, { limit: sizeOf(read) }, signal)));
    });
    return (await Promise.all(lists)).flat();
  }
}

/** GraphQL sends null for a related row that the token may not view, where REST sends its id. */
class HiddenLinks {
  /** By field, the ids of the rows that have such a link. Each is read once, when the first null shows. */
  readonly #linked = new Map<string, Promise<ReadonlySet<Id>>>();

  constructor(
    private readonly read: RestRead,
    private readonly mapping: Mapping,
  ) {}

  /** Whether most of such rows would have to be read by REST all the same. */
  areMostlyUnsure(rows: readonly Row[]): boolean {
    const links = this.mapping.columns.filter(({ name, is }) => is === 'nested' && !this.#canAskAbout(name));
    return rows.filter((row) => links.some(({ name }) => row[name] === null)).length > rows.length / 2;
  }

  #canAskAbout(link: string): boolean {
    return this.read.query.type.filters.has(`${link}__isnull`);
  }

  /** The rows with a null that may stand for a hidden row. */
  async among(rows: readonly Row[]): Promise<Row[]> {
    const found = this.mapping.columns.map(async ({ name, is }) => {
      const nulls = is === 'nested' ? rows.filter((row) => row[name] === null) : [];
      if (nulls.length === 0 || !this.#canAskAbout(name)) return nulls;
      if (!this.#linked.has(name)) this.#linked.set(name, this.#idsWith(name));
      const linked = await this.#linked.get(name);
      return nulls.filter((row) => linked?.has(idOf(row)));
    });
    return (await Promise.all(found)).flat();
  }

  async #idsWith(link: string): Promise<ReadonlySet<Id>> {
    const { list, args } = this.mapping;
    const isSet = { name: `${link}__isnull`, type: 'Boolean', value: false };
    const request = { list, args: [...args.filter(({ name }) => name !== isSet.name), isSet], select: ['id'] };
    return new Set((await readList(this.read.transport, request, this.read.signal)).map(idOf));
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
