import type { Link, Relation } from '@netbox-ts/catalog';
import { NetBoxError } from '../base/netbox-error.js';
import { idOf, type Row } from '../base/records.js';
import type { Session } from '../instance/context.js';
import { both, changed, type Include, matchesNothing, type Query, queryOf, rawTerm, withIds } from '../query/query.js';
import { linkedIds, linkFields } from '../query/relations.js';
import { amend, amendmentNeeds } from './amend/amend.js';
import type { Executor } from './executor.js';
import { linkQuery } from './links.js';
import { present, presentNested } from './present.js';
import { redactionNeeds } from './redact.js';

/** The most far rows of one relation that are kept from one page to the next. */
const MOST_REMEMBERED = 20_000;
/** For so many far rows, and at least this share of their type, reading the whole type is cheaper than naming each. */
const MANY_IDS = 1500;
const MOST = 2 / 3;

/** The query to send for the caller's: redaction and `include` need fields that the caller may not have chosen. */
export function withNeededFields(query: Query, { redactSecrets }: Session, more: readonly string[] = []): Query {
  const { type, fields, include } = query;
  const links = include.flatMap(({ relation, targets }) => {
    if (relation.direction === 'backward') return [];
    const isPartial = relation.typeField && targets.length < relation.links.length;
    return [...linkFields(relation.links[0] as Link), ...(isPartial ? [relation.name] : [])];
  });
  const needed = [
    ...more,
    ...links,
    ...amendmentNeeds(query),
    ...(redactSecrets ? redactionNeeds(type.label, fields) : []),
  ];
  if (!fields || needed.length === 0) return query;
  // A nested object that `include` replaces is needed only for its id.
  const isShown = (name: string): boolean =>
    !include.some(({ relation, targets }) => relation.name === name && targets.length === relation.links.length);
  const showsNested = [...fields, ...include.map(({ relation }) => relation.name)].some(
    (name) => isShown(name) && ['object', 'list', 'json'].includes(type.fields.get(name)?.kind ?? ''),
  );
  return changed(query, { fields: [...new Set([...fields, ...needed])], idsOnly: !showsNested });
}

/** Turns NetBox's rows into the caller's: with true counts, redacted, with the chosen fields and what they include. */
export class Completer {
  readonly #known = new Map<Query, Map<number, Row>>();
  readonly #viewable = new Set<string>();

  constructor(private readonly executor: Executor) {}

  async complete(query: Query, rows: readonly Row[]): Promise<Row[]> {
    const { executor } = this;
    const [columns] = await Promise.all([
      Promise.all(query.include.map((each) => this.#included(each, rows))),
      amend(executor, query, rows),
    ]);
    return rows.map((row, at) => {
      const own = present(query, row, executor.session.redactSecrets);
      if (query.include.length === 0) return own;
      // A copy, since an outer include may still need the link that this one replaces.
      const shown = { ...own };
      for (const [index, { relation }] of query.include.entries()) shown[relation.name] = columns[index]?.[at];
      return shown;
    });
  }

  /** For each row, the value of one relation. */
  async #included({ relation, targets }: Include, rows: readonly Row[]): Promise<unknown[]> {
    const [first] = targets;
    if (first && relation.direction === 'backward') return this.#children(first.link, first.query, rows);
    const found = await Promise.all(
      targets.map(({ link, query }) =>
        this.#byId(
          query,
          rows.flatMap((row) => linkedIds(row, link)),
          !relation.typeField,
        ),
      ),
    );
    return rows.map((row) => {
      const at = relation.typeField
        ? targets.findIndex(({ link }) => link.target === row[link.typeField as string])
        : 0;
      const target = targets[at];
      // A type that the include does not name stays as NetBox nests it.
      if (!target) return presentNested(row[relation.name] ?? null, this.executor.session.redactSecrets);
      const ids = linkedIds(row, target.link).sort((a, b) => a - b);
      const far = ids.flatMap((id) => found[at]?.get(id) ?? []);
      if (relation.toMany) return far;
      if (far.length < ids.length && !mayDangle(target.link)) throw hidden(relation, target.query, ids);
      return far[0] ?? null;
    });
  }

  async #byId(query: Query, ids: readonly number[], mustView: boolean): Promise<ReadonlyMap<number, Row>> {
    const kept = this.#known.get(query);
    const known = kept && kept.size < MOST_REMEMBERED ? kept : new Map<number, Row>();
    this.#known.set(query, known);
    const missing = [...new Set(ids)].filter((id) => !known.has(id));
    if (missing.length === 0 && !mustView) return known;
    const all = queryOf(query.type);
    const isMost = missing.length >= MANY_IDS && missing.length >= MOST * (await this.executor.count(all));
    const wanted = new Set(missing);
    const { raw, rows } = await this.#read(query, isMost ? all : withIds(all, missing), [], (row) =>
      wanted.has(idOf(row)),
    );
    for (const [at, row] of raw.entries()) known.set(idOf(row), rows[at] as Row);
    return known;
  }

  async #children(link: Link, query: Query, parents: readonly Row[]): Promise<Row[][]> {
    const lists = new Map(parents.map((parent) => [idOf(parent), [] as Row[]]));
    const holders = await linkQuery(this.executor, query.type.model, link, [...lists.keys()]);
    const belongs = (row: Row): boolean => linkedIds(row, link).some((id) => lists.has(id));
    const { raw, rows } = await this.#read(query, holders, linkFields(link), belongs);
    for (const [at, row] of raw.entries()) for (const id of linkedIds(row, link)) lists.get(id)?.push(rows[at] as Row);
    return parents.map((parent) => lists.get(idOf(parent)) as Row[]);
  }

  async #read(
    query: Query,
    wanted: Query,
    fields: readonly string[],
    keeps = (_row: Row): boolean => true,
  ): Promise<{ raw: Row[]; rows: Row[] }> {
    const { executor } = this;
    const { label } = query.type;
    const isFirst = this.#viewable.size < this.#viewable.add(label).size;
    if (matchesNothing(wanted)) {
      // A type that the token may not view fails the call, even where no row leads to it.
      if (isFirst) await executor.count(withNoRows(query));
      return { raw: [], rows: isFirst ? await this.complete(query, []) : [] };
    }
    const raw = (await executor.all(both(withNeededFields(query, executor.session, fields), wanted))).filter(keeps);
    return { raw, rows: await this.complete(query, raw) };
  }
}

function withNoRows({ type }: Query): Query {
  return queryOf(type, { terms: [rawTerm('id', [0], 'any')] });
}

/** The changelog and custom fields keep the ids of objects that have been deleted. */
function mayDangle({ holder, custom }: Link): boolean {
  return holder === 'core.objectchange' || custom !== undefined;
}

function hidden({ name }: Relation, { type }: Query, ids: readonly number[]): NetBoxError {
  const reason = `A row names ${type.label} ${ids}, which the token may not view or which has just been deleted. Null would say that it has none.`;
  const fix = `Select ${name} in fields for its id and name, or keep to the rows with a visible one by the filter ${name}: {}.`;
  return new NetBoxError('forbidden', 'A related row could not be read.', {
    issues: [{ key: `include.${name}`, reason, fix }],
  });
}
