import type { Link, TypeModel } from '@netbox-ts/catalog';
import { type Address, BITS, networkOf, parseAddress, spellAddress } from '../base/addresses.js';
import { NetBoxError } from '../base/netbox-error.js';
import { type Id, idOf, type Row } from '../base/records.js';
import { areFewRequests } from '../plan/costs.js';
import { bare, type Query, queryOf, rawTerm, withIds } from '../query/query.js';
import type { Executor } from './backend.js';

/* The links that no field holds, and that the engine works out from other rows. */

/** The server tests each row against each prefix that a filter names. */
const MOST_NAMED = 100;

type Derived = NonNullable<Link['derived']>;
type Containment = Extract<Derived, { is: 'container' }>;

/** A call reads each type's rows for this once. */
const parentsByCall = new WeakMap<Executor, Map<TypeModel, Map<Id, Id | null>>>();
const containersByCall = new WeakMap<Executor, Promise<Containers>>();

/** Gives the ids that each of these rows leads to through the link. */
export async function derivedIds(
  executor: Executor,
  target: TypeModel,
  derived: Derived,
  rows: readonly Row[],
): Promise<(row: Row) => Id[]> {
  if (derived.is === 'container') {
    const containers = await containersFor(executor, target, derived, rows);
    const found = containers.unconfirmed(rows.map((row) => containers.of(row, derived)[0] ?? null));
    if (found.length > 0) await executor.backend.verification?.confirmContainers?.(executor, target, found);
    return (row) => containers.of(row, derived);
  }
  const parents = await parentsAbove(executor, target, rows);
  return (row) => {
    const line = new Set<Id>();
    // A tree whose parents form a circle must not stall the call.
    for (let id: Id | null | undefined = idOf(row); id != null && !line.has(id); id = parents.get(id)) line.add(id);
    return derived.is === 'root' ? [...line].slice(-1) : [...line].reverse();
  };
}

/** The parent of each row and of all above them, in one read for each level. */
async function parentsAbove(executor: Executor, type: TypeModel, rows: readonly Row[]): Promise<Map<Id, Id | null>> {
  const byType = parentsByCall.get(executor) ?? new Map<TypeModel, Map<Id, Id | null>>();
  const parents = byType.get(type) ?? new Map<Id, Id | null>();
  parentsByCall.set(executor, byType.set(type, parents));
  const visited = new Set<Id>();
  for (let level = rows; level.length > 0; ) {
    for (const row of level) parents.set(idOf(row), nestedId(row.parent));
    const unknown = new Set<Id>();
    for (const row of level) {
      let id = parents.get(idOf(row));
      while (id != null && parents.has(id) && !visited.has(id) && visited.add(id)) id = parents.get(id);
      if (id != null && !parents.has(id)) unknown.add(id);
    }
    level = unknown.size > 0 ? await executor.step(bare(withIds(queryOf(type), unknown), ['id', 'parent'])) : [];
    if (level.length < unknown.size) {
      const what = `A row of ${type.label} has a parent that the token may not view, so the top of its tree is not known.`;
      throw new NetBoxError(
        'forbidden',
        `${what} Use a token whose permission to view ${type.label} has no constraints.`,
      );
    }
  }
  return parents;
}

/** For a row or two, only the prefixes that hold them. For more, every prefix, once. */
function containersFor(
  executor: Executor,
  type: TypeModel,
  derived: Containment,
  rows: readonly Row[],
): Promise<Containers> {
  const load = async (query: Query): Promise<Containers> =>
    new Containers(await executor.step(bare(query, ['id', derived.of, derived.space])), derived);
  const known = containersByCall.get(executor);
  if (known) return known;
  if (areFewRequests(rows.length)) {
    const branches = rows.map((row) =>
      queryOf(type, { terms: [rawTerm(derived.holdersBy, [spellAddress(spanOf(row, derived))])] }),
    );
    return load(queryOf(type, { joins: [{ is: 'or', branches }] }));
  }
  const all = load(queryOf(type));
  containersByCall.set(executor, all);
  return all;
}

/** Prefixes by their space and network, so that a row takes one look for each length that is in use. */
class Containers {
  readonly #ids = new Map<string, Id>();
  readonly #lengths: number[];
  readonly #confirmed = new Set<Id | null>();

  /** The prefixes come in any order. Of equal ones, that with the lowest id counts. */
  constructor(prefixes: readonly Row[], { of, space }: Containment) {
    const lengths = new Set<number>();
    for (const row of prefixes.toSorted((a, b) => Number(b.id) - Number(a.id))) {
      const network = networkOf(parseAddress(String(row[of])) as Address);
      this.#ids.set(placeOf(row[space], network), idOf(row));
      lengths.add(network.length as number);
    }
    this.#lengths = [...lengths].sort((a, b) => b - a);
  }

  /** Those of the ids that it has not been given before. */
  unconfirmed(ids: readonly (Id | null)[]): (Id | null)[] {
    return ids.filter((id) => this.#confirmed.size < this.#confirmed.add(id).size);
  }

  of(row: Row, derived: Containment): Id[] {
    const span = spanOf(row, derived);
    const longest = (span.length as number) - Number(derived.isStrict === true);
    for (const length of this.#lengths) {
      const id =
        length > longest ? undefined : this.#ids.get(placeOf(row[derived.space], networkOf({ ...span, length })));
      if (id !== undefined) return [id];
    }
    return [];
  }
}

/** The smallest network that holds the row: a prefix itself, an address's host, or both ends of a range. */
function spanOf(row: Row, { from, isStrict }: Containment): Address {
  const [first, last = first] = from.map((field) => parseAddress(String(row[field])) as Address) as [Address, Address?];
  if (isStrict) return networkOf(first);
  const differing = first.value === last.value ? 0 : (first.value ^ last.value).toString(2).length;
  return networkOf({ ...first, length: BITS[first.family] - differing });
}

function placeOf(space: unknown, { family, value, length }: Address): string {
  return `${nestedId(space)} ${family} ${value.toString(16)} ${length}`;
}

function nestedId(nested: unknown): Id | null {
  return typeof nested === 'object'
    ? ((nested as { id: Id } | null)?.id ?? null)
    : ((nested as Id | undefined) ?? null);
}

/** The rows that may lie in some prefixes, as far as the server's filter can tell. Nothing if they are too many to name. */
export async function insideOf(
  executor: Executor,
  holder: TypeModel,
  target: TypeModel,
  derived: Derived,
  ids: readonly Id[],
): Promise<Query | undefined> {
  const rule = derived.is === 'container' ? holder.filters.get(derived.insideBy) : undefined;
  if (
    derived.is !== 'container' ||
    !rule ||
    !(rule.list === 'any' ? ids.length <= MOST_NAMED : areFewRequests(ids.length))
  )
    return undefined;
  const prefixes = await executor.step(bare(withIds(queryOf(target), ids), ['id', derived.of]));
  const branches = prefixes.map((row) => queryOf(holder, { terms: [{ rule, values: [String(row[derived.of])] }] }));
  return queryOf(holder, { joins: [{ is: 'or', branches }] });
}
