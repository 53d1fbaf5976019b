import { inRange, type TypeModel } from '@netbox-ts/catalog';
import { isLogged } from '@netbox-ts/catalog/unlogged';
import { orIfForbidden } from '../../../base/forbidden.js';
import { isRecord } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import { serverDigest } from '../../common/digest.js';
import type { Follower, Found, Held } from '../../common/watch/watched.js';
import { advance, entriesIn, idsOf, positionNow, type Step } from '../feed/advance.js';
import { cursorOf, positionOf } from '../feed/cursor.js';
import { Log } from '../feed/log.js';
import type { Executor } from '../session.js';
import { choiceOf, orIfFails, sideQuery } from '../side-query.js';
import { affectedRows, type Write } from './affected.js';
import { Dependencies } from './dependencies.js';
import { isExplained, type Probe, probe, savedBetween } from './probe.js';
import { trustIn } from './trust.js';

/** What a watch saves of the moment before its last read. */
interface Mark {
  readonly cursor: string;
  readonly version: string;
  /** Constraints may hide entries from the token. */
  readonly mayMissEntries: boolean;
  /** A custom field may nest an object of any type. */
  readonly mayNestAnything: boolean;
  readonly probes: Probes;
}

type Probes = Readonly<Record<string, Probe | null>>;
type Saved = ReadonlyMap<string, readonly number[]>;

/** Nested types are probed too, while a refresh without changes stays within five requests. */
const MOST_PROBES = 4;
/** A late entry that cannot be told from the others only costs a watch one whole read, so few requests go into gaps. */
const REQUESTS_FOR_GAPS = 4;
/**
 * Up to these, following changes is cheaper than a whole read. An entry costs far more where the log ignores `fields`, and
 * very many are slow even to count.
 */
const MOST = { atLeast: 200, toCount: 10_000, shareOfRows: 0.1, shareInSlowLog: 0.005 };

/** Follows a query by NetBox's change log, and with `checks`, by a probe of each type for the writes that the log misses. */
export class LogFollower implements Follower<Executor> {
  readonly #dependencies: Dependencies;
  readonly #probed: readonly TypeModel[];

  constructor(
    private readonly query: Query,
    checks: boolean,
  ) {
    this.#dependencies = new Dependencies(query);
    const { read, nested, savedUnlogged } = this.#dependencies;
    const types = [...new Set([...read, ...nested])].slice(0, Math.max(read.size, MOST_PROBES - savedUnlogged.size));
    this.#probed = checks ? types.filter(isLogged) : [];
  }

  async mark(executor: Executor, found?: unknown): Promise<Mark | undefined> {
    const { transport } = executor.backend;
    if (this.#dependencies.isBlind || transport.branch) return undefined;
    const [log, server, recent] = [await Log.on(executor), serverDigest(transport), found as Mark | undefined];
    const [position, probes] = recent
      ? [positionOf(server, recent.cursor), recent.probes]
      : await Promise.all([orIfForbidden(positionNow(log, 0), undefined), this.#probe(executor)]);
    const trust = position && (await trustIn(log, position));
    if (!position || trust === 'none') return undefined;
    return {
      cursor: cursorOf(server, position),
      version: this.query.type.model.version,
      mayMissEntries: trust === 'likely',
      mayNestAnything: await this.#mayNestAnything(executor),
      probes,
    };
  }

  async since(executor: Executor, saved: unknown, held: Held): Promise<Found> {
    const mark = saved as Mark | undefined;
    const nestsUnlogged = [...this.#dependencies.unlogged].some(({ endpoint }) => held.mentions(`/api/${endpoint}/`));
    if (!isRecord(mark?.probes) || nestsUnlogged) return {};
    // The whole read that follows fails in its own way if the token has lost a right that it needs.
    return orIfFails(this.#since(executor, mark, held.size), {}, [
      'forbidden',
      'cursor_expired',
      'refused',
      'bad_request',
    ]);
  }

  async #since(executor: Executor, mark: Mark, size: number): Promise<Found> {
    const log = await Log.on(executor);
    if (log.type.model.version !== mark.version) return {};
    const server = serverDigest(executor.backend.transport);
    const [step, probes] = await Promise.all([
      advance(log, positionOf(server, mark.cursor), { requests: REQUESTS_FOR_GAPS }),
      this.#probe(executor, mark.probes),
    ]);
    const next = { ...mark, cursor: cursorOf(server, step.position), probes };
    if (entriesIn(step) > Math.max(MOST.toCount, size / 2)) return { mark: next };
    const most = Math.max(MOST.atLeast, size * MOST.shareOfRows);
    const [saved, logged] = await Promise.all([
      this.#saved(executor, [mark.probes, probes], most),
      this.#logged(log, step, mark, size),
    ]);
    const writes = saved && logged && withUnlogged(logged, saved, [mark.probes, probes]);
    if (!writes || (writes.length > 0 && this.#isOpen(mark))) return { mark: next };
    return {
      mark: next,
      ids: await affectedRows(executor, this.query.type.model, this.#dependencies.all, writes, most),
    };
  }

  /** For each probed type, the rows that were saved between two probes. Nothing if they are too many, or not known. */
  async #saved(executor: Executor, [earlier, later]: [Probes, Probes], most: number): Promise<Saved | undefined> {
    const entries = this.#probed.map(async (type) => {
      const [before, now] = [earlier[type.label], later[type.label]];
      if (before && now) return [type.label, await savedBetween(executor, type, [before, now], most)] as const;
      return [type.label, before === now ? [] : undefined] as const;
    });
    const saved = new Map(await Promise.all(entries));
    return [...saved.values()].includes(undefined) ? undefined : (saved as Saved);
  }

  #isOpen(mark: Mark): boolean {
    return this.#dependencies.isOpen || mark.mayNestAnything;
  }

  /** The step's entries of the types that matter. Nothing where a whole read is due, or cheaper. */
  async #logged({ executor, type }: Log, step: Step, mark: Mark, size: number): Promise<Write[] | undefined> {
    const ranges = idsOf(step);
    if (ranges.length === 0) return [];
    if (this.#isOpen(mark) || (mark.mayMissEntries && step.newGaps.length > 0)) return undefined;
    const { model } = type;
    const labels = [...new Set(this.#dependencies.all.map(({ label }) => label))].filter((label) => model.type(label));
    const typeIds = await executor.backend.contentTypeIds(labels, executor.signal);
    const needsStates = this.#dependencies.all.some(({ way }) => way?.at(-1)?.direction === 'backward');
    const fields = [
      'changed_object_type',
      'changed_object_id',
      'action',
      ...(needsStates ? ['prechange_data', 'postchange_data'] : []),
    ];
    const ofTypes = { changed_object_type_id: labels.flatMap((label) => typeIds.get(label) ?? []) };
    const queries = ranges.map((ids) => sideQuery(model, type.label, { ...ids, ...ofTypes }, fields));
    const most = Math.max(
      MOST.atLeast,
      size *
        (type.ignoresFields || inRange(model.version, { until: '4.5.1' }) ? MOST.shareInSlowLog : MOST.shareOfRows),
    );
    const mayBeMany = entriesIn(step) > most;
    if (mayBeMany && (await Promise.all(queries.map((query) => executor.count(query)))).some((count) => count > most))
      return undefined;
    return (await Promise.all(queries.map((query) => executor.all(query)))).flat().map((entry) => ({
      label: String(entry.changed_object_type),
      id: entry.changed_object_id as number,
      action: choiceOf(entry.action),
      states: [entry.prechange_data, entry.postchange_data],
    }));
  }

  async #probe(executor: Executor, earlier: Probes = {}): Promise<Probes> {
    const { withCustomFields, savedUnlogged } = this.#dependencies;
    const probes = this.#probed.map(async (type) => [
      type.label,
      await probe(executor, type, {
        withCustomFields: withCustomFields.has(type),
        looksBack: savedUnlogged.has(type),
        skipsUndated: earlier[type.label]?.skipsUndated,
      }),
    ]);
    return Object.fromEntries(await Promise.all(probes));
  }

  /** A token may see a custom field's values without its definition. */
  async #mayNestAnything(executor: Executor): Promise<boolean> {
    const types = [...this.#dependencies.withCustomFields];
    if (types.length === 0) return false;
    const plain = (await executor.backend.customFields({ signal: executor.signal })).filter(
      ({ type }) => !type.endsWith('object'),
    );
    const probes = await Promise.all(types.map((type) => probe(executor, type, { withCustomFields: true })));
    return probes.some((each) => !each?.custom.every((name) => plain.some((field) => field.name === name)));
  }
}

/** Adds the saved rows that have no entry. Nothing where rows have come or gone without one. */
function withUnlogged(logged: readonly Write[], saved: Saved, [earlier, later]: [Probes, Probes]): Write[] | undefined {
  const writes = [...logged];
  for (const [label, ids] of saved) {
    const [before, now] = [earlier[label], later[label]];
    const own = logged.filter((write) => write.label === label);
    if (before && now && !isExplained([before, now], own)) return undefined;
    const known = new Set(own.map(({ id }) => id));
    for (const id of ids) if (!known.has(id)) writes.push({ label, id, action: 'update' });
  }
  return writes;
}
