import { advice, condition, idiom, type Link, type Relation, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { type Id, idOf, type Row } from '../base/records.js';
import { areManyIds, isMostOfType, isSmallBeside, isWholeReadCheaper, SMALL_TYPE } from '../plan/costs.js';
import { bytesOf, sum } from '../plan/split.js';
import {
  bare,
  both,
  changed,
  type Include,
  isEmpty,
  matchesNothing,
  type Query,
  queryOf,
  withIds,
} from '../query/query.js';
import { linkFields } from '../query/relations.js';
import type { Executor } from './backend.js';
import { FarRows } from './far-rows.js';
import { type Linked, linkedIn, linkQuery } from './links.js';
import { withNeededFields } from './needs.js';
import { presentNested } from './present.js';

interface Known {
  /** Far rows as the caller gets them, and those that were read along with them. */
  readonly completed: FarRows;
  readonly spare: FarRows;
  /** The read of a small type that was begun before any row named it. */
  ahead?: Promise<void>;
}

/** Reads the related rows of one call's includes. `complete` makes the caller's rows of far ones, or nothing of a deleted one. */
export class Includes {
  /** By the query of an include. */
  readonly #known = new Map<Query, Known>();
  readonly #viewable = new Set<string>();

  constructor(
    private readonly executor: Executor,
    private readonly complete: (query: Query, rows: readonly Row[]) => Promise<(Row | undefined)[]>,
  ) {}

  /** Starts to read each type that the rows name, if it is small beside their number. It is then at hand when they have come. */
  readAhead({ relation, targets }: Include, nearRows: number): void {
    const { executor } = this;
    const [{ query, link }] = targets as [Include['targets'][number]];
    if (relation.direction === 'backward' || relation.typeField || link.derived || !isEmpty(query) || query.sort)
      return;
    const known = this.#knownOf(query);
    const read = async (): Promise<void> => {
      const asked = withNeededFields(query, executor.backend);
      const { count, rows } = await executor.page(asked, { limit: SMALL_TYPE });
      this.#viewable.add(query.type.label);
      const isWorthAll = count > rows.length && query.fields && isSmallBeside(count, nearRows);
      for (const row of isWorthAll ? await executor.aside().all(asked) : rows) known.spare.keep(row);
    };
    // The read by ids meets the same failure, if it matters.
    known.ahead ??= read().catch(() => {});
  }

  #knownOf(query: Query): Known {
    const known = this.#known.get(query) ?? { completed: new FarRows(), spare: new FarRows() };
    this.#known.set(query, known);
    return known;
  }

  /** For each row, the value of one relation, or nothing if the row was deleted while its far rows were read. */
  async valuesOf(near: Query, include: Include, rows: readonly Row[]): Promise<unknown[]> {
    const { relation, targets } = include;
    const [first] = targets;
    if (first && relation.direction === 'backward') {
      const lists = await this.#children(first.link, first.query, rows);
      await this.executor.backend.verification?.confirmLists?.(this.executor, near, include, rows, lists);
      return rows.map((row, at) => (this.executor.source.isDeleted?.(near, idOf(row)) ? undefined : lists[at]));
    }
    const linked = await Promise.all(
      targets.map(({ link, query }) => linkedIn(this.executor, query.type.model, link, rows)),
    );
    const found = await Promise.all(
      targets.map(({ query }, at) => this.#byId(query, rows.flatMap(linked[at] as Linked), !relation.typeField)),
    );
    const orders = await Promise.all(targets.map(({ query }, at) => this.#orderOf(query, found[at])));
    const values = rows.map((row) => {
      const at = targets.findIndex(({ link }) => !link.typeField || link.target === row[link.typeField]);
      const target = targets[at];
      if (!target) {
        // A type that the include does not name stays as the server nests it.
        if (relation.toMany && !row[relation.typeField as string]) return [];
        if (near.idsOnly || !row[relation.typeField as string]) return null;
        return relation.name in row ? presentNested(this.executor.backend, row[relation.name]) : undefined;
      }
      const named = (linked[at] as Linked)(row);
      const ids = target.link.derived ? named : named.sort(orders[at]);
      const far = ids.flatMap((id) => found[at]?.get(id) ?? []);
      // Under conditions, a far row that does not come may simply not meet them.
      if (relation.toMany)
        return far.length === ids.length || !isEmpty(target.query) ? far.slice(0, target.query.most) : undefined;
      return ids.length === 0 || row[relation.name] === null ? null : far[0];
    });
    const unsettled = rows.filter((_row, at) => values[at] === undefined);
    if (unsettled.length === 0) return values;
    const settled = await this.#lookAgain(near, include, unsettled, found);
    return values.map((value, at) => (value === undefined ? settled.get(idOf(rows[at] as Row)) : value));
  }

  /** The order of the rows in an included list that the near rows name. */
  async #orderOf(query: Query, found: ReadonlyMap<Id, unknown> | undefined): Promise<(a: Id, b: Id) => number> {
    if (!query.sort || !found) return this.executor.backend.abilities.compareIds;
    const sorted = await this.executor.all(changed(bare(withIds(query, found.keys())), { sort: query.sort }));
    const places = new Map(sorted.map((row, at) => [idOf(row), at]));
    return (a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0);
  }

  /**
   * The values for rows whose far row is not at hand. The server nests a far row whatever the token's rights, so the row as
   * it is now tells a far row that is hidden from one that has been deleted.
   */
  async #lookAgain(
    near: Query,
    include: Include,
    rows: readonly Row[],
    found: readonly ReadonlyMap<Id, Row | undefined>[],
  ): Promise<Map<Id, unknown>> {
    const { relation, targets } = include;
    const fields = ['id', ...linkFields(relation.links[0] as Link), ...(relation.typeField ? [relation.name] : [])];
    const { executor } = this;
    const again = withIds(queryOf(near.type, { fields }), rows.map(idOf));
    const now = await executor.all(withNeededFields(again, executor.backend));
    await executor.backend.verification?.amend(executor, again, now);
    const before = new Map(rows.map((row) => [idOf(row), row]));
    for (const [at, { link }] of targets.entries()) {
      const linked = await linkedIn(executor, near.type.model, link, now);
      for (const row of now) {
        const earlier = linked(before.get(idOf(row)) as Row);
        const id = linked(row).find((each) => earlier.includes(each) && !found[at]?.get(each));
        if (id !== undefined && row[relation.name] !== null) throw hidden(relation, link, id);
      }
    }
    const values = await this.valuesOf(
      near,
      include,
      now.map((row) => (relation.typeField ? { [relation.name]: null, ...row } : row)),
    );
    return new Map([
      ...rows.map((row) => [idOf(row), undefined] as const),
      ...now.map((row, at) => [idOf(row), values[at]] as const),
    ]);
  }

  async #byId(query: Query, ids: readonly Id[], mustView: boolean): Promise<ReadonlyMap<Id, Row | undefined>> {
    const known = this.#knownOf(query);
    await known.ahead;
    const found = new Map(ids.map((id) => [id, known.completed.get(id)]));
    const wanted = [...found.keys()].filter((id) => !found.get(id));
    if (wanted.length === 0 && !mustView) return found;
    const missing = wanted.filter((id) => !known.spare.get(id));
    const all = queryOf(query.type);
    const isMost = areManyIds(missing.length) && isMostOfType(missing.length, await this.executor.count(all));
    const read = new Map(
      (await this.#read(changed(query, { sort: undefined }), isMost ? all : withIds(all, missing))).map((row) => [
        idOf(row),
        row,
      ]),
    );
    for (const [id, row] of read) if (!found.has(id)) known.spare.keep(row);
    const raw = wanted.flatMap<Row>((id) => read.get(id) ?? known.spare.get(id) ?? []);
    for (const [id, row] of await this.#completedById(query, raw)) {
      found.set(id, row);
      known.completed.keep(row, id);
    }
    return found;
  }

  async #children(link: Link, query: Query, parents: readonly Row[]): Promise<Row[][]> {
    const lists = new Map(parents.map((parent) => [idOf(parent), [] as Row[]]));
    const read = await this.#holders(link, query, [...lists.keys()]);
    const linked = await linkedIn(this.executor, query.type.model, link, read);
    for (const row of read) {
      for (const list of linked(row).map((id) => lists.get(id) ?? [])) if (list.length !== query.most) list.push(row);
    }
    const completed = await this.#completedById(query, [...new Set([...lists.values()].flat())]);
    return parents.map((parent) =>
      (lists.get(idOf(parent)) as Row[]).flatMap<Row>((row) => completed.get(idOf(row)) ?? []),
    );
  }

  /** Where the server's filter for a link can be out of date, so can its field, and both are corrected. */
  async #holders(link: Link, query: Query, ids: readonly Id[]): Promise<Row[]> {
    const { executor } = this;
    const { verification } = executor.backend;
    const holders = await this.#naming(query, link, ids);
    if (!verification || !holders.terms.some(({ rule }) => rule.remedies?.some(({ suspects }) => suspects)))
      return this.#read(query, holders, linkFields(link));
    const naming = queryOf(query.type, { fields: linkFields(link) });
    const { fields } = withNeededFields(naming, executor.backend);
    const rows = await this.#read(query, await verification.confirm(executor, holders), fields);
    await verification.amend(executor, naming, rows);
    return rows;
  }

  /** The rows that name one of `ids`, or all that name any where those are cheaper to read. */
  async #naming(query: Query, link: Link, ids: readonly Id[]): Promise<Query> {
    const { executor } = this;
    const { model } = query.type;
    const naming = await linkQuery(executor, model, link, ids);
    if (link.derived || !areManyIds(ids.length)) return naming;
    const linked = await linkQuery(executor, model, link);
    const [ofType, rows] = await Promise.all(
      [queryOf(model.type(link.target) as TypeModel), linked].map((each) => executor.count(each)),
    );
    const requests = sum(naming.terms.map(bytesOf)) / executor.ground(query).room;
    return isMostOfType(ids.length, ofType as number) || isWholeReadCheaper(rows as number, requests) ? linked : naming;
  }

  async #completedById(query: Query, raw: readonly Row[]): Promise<Map<Id, Row>> {
    const completed = await this.complete(query, raw);
    return new Map(raw.flatMap((row, at) => (completed[at] ? [[idOf(row), completed[at]] as const] : [])));
  }

  async #read(query: Query, wanted: Query, fields: readonly string[] = []): Promise<Row[]> {
    const { executor } = this;
    const { type } = query;
    const isFirst = this.#viewable.size < this.#viewable.add(type.label).size;
    if (!matchesNothing(wanted)) return executor.all(both(withNeededFields(query, executor.backend, fields), wanted));
    // A type that the token may not view fails the call, even where no row leads to it.
    if (isFirst) await executor.count(queryOf(type));
    return [];
  }
}

function hidden({ name, toMany }: Relation, { target }: Link, id: Id): NetBoxError {
  const reason = `A row names ${target} ${id}, which the token may not view. ${toMany ? 'A list without it would seem whole' : 'Null would say that it has none'}.`;
  const field = name.startsWith('cf_') ? 'custom_fields' : name;
  const visible = toMany
    ? 'give the include a filter, to list the visible ones that meet it'
    : advice`keep to the rows with a visible one by the filter ${condition({ [name]: {} })}`;
  const fix = advice`Select ${field}${idiom('withFields', ' in fields')} for its id and name, or ${visible}.`;
  return new NetBoxError('forbidden', 'A related row could not be read.', {
    issues: [{ key: `include.${name}`, reason, fix }],
  });
}
