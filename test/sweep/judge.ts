import { type FilterRule, isNegated, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from 'netbox-ts/live';
import { ABSENT, baseCandidates, lookupCandidates } from './candidates.js';
import { type Held, heldValues, predict, type Value } from './oracle.js';
import type { Row, World } from './world.js';

export const VERDICTS = ['filtering', 'unprovable', 'ignored', 'crashing', 'wrong'] as const;

export interface Finding {
  name: string;
  verdict: (typeof VERDICTS)[number];
  /** How a filtering one was shown: by the very rows expected, by some rows kept and some not, or only by none. */
  evidence?: 'exact' | 'partial' | 'empty';
  detail?: string;
}

type Judgement = Omit<Finding, 'name'>;
type Ids = Set<unknown>;

const MOST_TRIES = 40;
const MOST_LISTED = 8;

/** Judges the lookups of one filter, sharing what the bare key has shown. */
export class Judge {
  readonly #answers = new Map<string, Promise<Ids>>();

  private constructor(
    private readonly world: World,
    private readonly type: TypeModel,
    private readonly base: FilterRule,
    private readonly all: Ids,
    private readonly held: Held | undefined,
    private values: Value[],
  ) {}

  static async of(world: World, type: TypeModel, base: FilterRule): Promise<Judge> {
    const all = new Set((await world.rows(type.label)).map(({ id }) => id));
    const held = await heldValues(world, type, base);
    return new Judge(world, type, base, all, held, await baseCandidates(world, type, base, held));
  }

  async judge(rule: FilterRule): Promise<Judgement> {
    if (this.all.size === 0) return this.#guarded(() => this.#withoutRows(rule));
    const judgement = await this.#guarded(async () => (await this.#byPrediction(rule)) ?? this.#byTrial(rule));
    if (judgement.verdict !== 'filtering') return judgement;
    const listed = await this.#guarded(async () => (await this.#listFault(rule)) ?? judgement);
    if (listed !== judgement) return listed;
    if (!rule.repeatsRows && this.world.repeats.has(`${this.type.endpoint}/?${rule.key}`))
      return { verdict: 'wrong', detail: 'repeats rows' };
    return rule.takesNull && !rule.lookup
      ? this.#guarded(async () => (await this.#nullFault(rule)) ?? judgement)
      : judgement;
  }

  async #guarded(work: () => Promise<Judgement>): Promise<Judgement> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof NetBoxError) || !['server_error', 'bad_request', 'refused'].includes(error.code))
        throw error;
      return { verdict: error.code === 'server_error' ? 'crashing' : 'wrong', detail: error.message };
    }
  }

  async #withoutRows(rule: FilterRule): Promise<Judgement> {
    const value = lookupCandidates(rule, this.values)[0] ?? ABSENT[rule.kind];
    if (value !== undefined) await this.#read(rule, value);
    return { verdict: 'unprovable', detail: 'no rows' };
  }

  /** Where the rows show the field, the answer must be the very rows that it implies. */
  async #byPrediction(rule: FilterRule): Promise<Judgement | undefined> {
    const { held, base, all } = this;
    if (!held || (base.kind === 'contentTypeId' && rule.lookup !== 'empty')) return undefined;
    const values = [
      ...lookupCandidates(rule, this.values),
      ...(rule.lookup === 'empty' ? [] : [ABSENT[rule.kind] ?? []].flat()),
    ];
    const trials = values.flatMap((value) => {
      const ids = predict(held, base, rule, value);
      return ids && ids.size < all.size && !this.#hasDescendants(value) ? { value, ids } : [];
    });
    const trial = trials.find(({ ids }) => ids.size > 0) ?? trials[0];
    if (!trial) return undefined;
    await this.#loadTree();
    if (this.#hasDescendants(trial.value)) return this.#byPrediction(rule);
    const judgement = this.#compare(rule, trial.value, await this.#read(rule, trial.value), trial.ids);
    if (judgement.evidence !== 'empty' || typeof trial.value !== 'boolean') return judgement;
    // A column that cannot be empty is proved by the pair: no row for one answer, and all for the other.
    return this.#compare(rule, !trial.value, await this.#read(rule, !trial.value), all);
  }

  #parents: Set<unknown> | undefined;

  /** A filter on a tree also matches descendants, so only a leaf gives a plain prediction. */
  async #loadTree(): Promise<void> {
    const { target } = this.base;
    if (
      this.#parents ||
      !target ||
      !this.world.model.type(target.type)?.filters.has('parent_id') ||
      this.base.base.startsWith('parent')
    )
      return;
    const nodes = await this.world.rows(target.type);
    const parentIds = await this.#parentIds(target.type, nodes);
    this.#parents = new Set(nodes.filter(({ id }) => parentIds.includes(id as number)).map((node) => node[target.by]));
  }

  /** Module bays are a tree whose rows do not show their parents. */
  async #parentIds(label: string, nodes: Row[]): Promise<unknown[]> {
    if (nodes.every((node) => 'parent' in node)) return nodes.map(({ parent }) => (parent as Row | null)?.id);
    const counts = await Promise.all(
      nodes.map(({ id }) => this.world.client.count(label, { filters: { parent_id: id } })),
    );
    return nodes.filter((_, at) => counts[at] > 0).map(({ id }) => id);
  }

  #hasDescendants(value: Value): boolean {
    return this.#parents?.has(value) === true;
  }

  /** Elsewhere, values are tried until one keeps some rows and not others. A negation must give the other rows. */
  async #byTrial(rule: FilterRule): Promise<Judgement> {
    const { all } = this;
    const opposite = isNegated(rule.lookup)
      ? this.type.filters.get(rule.key.replace(/__n$/, '').replace(/__n(?=i)/, '__'))
      : undefined;
    let empty: Value | undefined;
    for (const value of lookupCandidates(rule, this.values).slice(0, MOST_TRIES)) {
      const ids = await this.#read(opposite ?? rule, value).catch((error) => this.#skipGuess(rule, error));
      if (!ids) continue;
      if (opposite && ids.size > 0) {
        return this.#compare(
          rule,
          value,
          await this.#read(rule, value),
          new Set([...all].filter((id) => !ids.has(id))),
        );
      }
      if (ids.size > 0 && ids.size < all.size) {
        if (!rule.lookup) this.values = [value, ...this.values];
        return { verdict: 'filtering', evidence: 'partial' };
      }
      if (ids.size === 0 && !opposite) empty ??= value;
    }
    if (empty !== undefined) return { verdict: 'filtering', evidence: 'empty' };
    if (rule.kind === 'boolean') return { verdict: 'ignored', detail: 'true and false both give every row' };
    const absent =
      rule.target || opposite || /^lt/.test(rule.lookup) || /_(before|max)$/.test(rule.key)
        ? undefined
        : ABSENT[rule.kind];
    if (absent === undefined) return { verdict: 'unprovable', detail: 'no value tells the rows apart' };
    return this.#compare(rule, absent, await this.#read(rule, absent), new Set());
  }

  /** A list must keep the rows of its first and last value. Sending one also shows rows that only a list repeats. */
  async #listFault(rule: FilterRule): Promise<Judgement | undefined> {
    const values = [...new Set(this.values)].slice(0, MOST_LISTED);
    if (rule.lookup || rule.list !== 'any' || values.length < 2) return undefined;
    const ids = await this.#read(rule, values).catch((error) => this.#skipGuess(rule, error));
    for (const value of ids ? [values[0], values.at(-1)] : []) {
      const lost = [...(await this.#read(rule, value as Value))].filter((id) => !ids?.has(id));
      if (lost.length > 0) return { verdict: 'wrong', detail: `a list with ${value} lacks [${lost}]` };
    }
    return undefined;
  }

  /** Where the target of an id is not known, its values are guesses that NetBox may reject. */
  #skipGuess(rule: FilterRule, error: unknown): undefined {
    if (rule.target || !(error instanceof NetBoxError && error.code === 'bad_request')) throw error;
    return undefined;
  }

  /** `'null'` must give the rows without a value: those that no real value gives. */
  async #nullFault(rule: FilterRule): Promise<Judgement | undefined> {
    const ids = await this.#read(rule, 'null');
    const predicted =
      this.held && rule.kind !== 'contentTypeId' ? predict(this.held, this.base, rule, 'null') : undefined;
    if (predicted) {
      const { verdict, detail } = this.#compare(rule, 'null', ids, predicted);
      return verdict === 'filtering' ? undefined : { verdict: 'wrong', detail: detail ?? '' };
    }
    const values = rule.target || rule.choices ? this.values.slice(0, 100) : [];
    if (rule.list !== 'any' || values.length === 0 || rule.base.startsWith('ancestor')) return undefined;
    const both = [...(await this.#read(rule, values))].filter((id) => ids.has(id));
    return both.length > 0 ? { verdict: 'wrong', detail: `'null' gives rows that have a value: ${both}` } : undefined;
  }

  #compare(rule: FilterRule, value: Value, got: Ids, wanted: Ids): Judgement {
    if (got.size === wanted.size && [...got].every((id) => wanted.has(id))) {
      return { verdict: 'filtering', evidence: got.size > 0 ? 'exact' : 'empty' };
    }
    const detail = `${rule.key}=${value} gave [${[...got].slice(0, 12)}], not [${[...wanted].slice(0, 12)}]`;
    return { verdict: got.size === this.all.size ? 'ignored' : 'wrong', detail };
  }

  #read(rule: FilterRule, value: Value | Value[]): Promise<Ids> {
    const key = `${rule.key}=${JSON.stringify(value)}`;
    if (!this.#answers.has(key)) this.#answers.set(key, this.#ask(rule, value));
    return this.#answers.get(key) as Promise<Ids>;
  }

  async #ask(rule: FilterRule, value: Value | Value[]): Promise<Ids> {
    // Sent raw where the client would ask for a partner key, so that each key is proved alone.
    const condition = { [rule.key]: value };
    const { label } = this.type;
    const scope = rule.key === 'id' ? {} : this.world.scope(label);
    const conditions = rule.needs
      ? { unchecked: { ...scope, ...condition } }
      : { filters: condition, unchecked: scope };
    const rows = await this.world.client.getAll(label, { ...conditions, fields: ['id'] });
    return new Set(rows.map(({ id }) => id));
  }
}
