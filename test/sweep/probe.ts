import type { FilterRule } from '@netbox-ts/catalog';
import { baseCandidates, lookupCandidates } from './candidates.js';
import { hasCode, type Ids } from './finding.js';
import { type Held, heldValues, predict, type Value } from './oracle.js';
import type { Subject } from './subject.js';
import { branches } from './trees.js';

const MOST_TRIES = 6;

/** A value and the rows that it gives: some, and not all. */
export interface Witness {
  value: Value;
  ids: Ids;
}

/** What is known of one filter and its lookups: likely values, and what the rows imply for each. */
export class Probe {
  private constructor(
    readonly subject: Subject,
    readonly base: FilterRule,
    readonly all: Ids,
    readonly held: Held | undefined,
    /** Likeliest first. */
    public values: Value[],
    private readonly branches: Set<unknown>,
  ) {}

  static async of(subject: Subject, base: FilterRule): Promise<Probe> {
    const { world, type } = subject;
    const held = await heldValues(world, type, base);
    const values = await baseCandidates(world, type, base, held);
    const { target } = base;
    const nodes = held && target && !base.base.startsWith('parent') ? await branches(world, target.type) : [];
    const names = new Set(nodes.map((node) => node[target?.by ?? 'id']));
    return new Probe(subject, base, await subject.all(), held, values, names);
  }

  /** The rows that a value must give. A filter on a tree also matches descendants, so only a leaf is predicted. */
  predict(rule: FilterRule, value: Value): Ids | undefined {
    if (!this.held || this.branches.has(value)) return undefined;
    if (this.base.kind === 'contentTypeId' && rule.lookup !== 'empty') return undefined;
    return predict(this.held, this.base, rule, value);
  }

  read(rule: FilterRule, value: Value | Value[]): Promise<Ids> {
    return this.subject.read({ [rule.key]: value });
  }

  /** Where the target of an id is not known, its values are guesses that NetBox may reject. */
  async tryRead(rule: FilterRule, value: Value | Value[]): Promise<Ids | undefined> {
    try {
      return await this.read(rule, value);
    } catch (error) {
      if (rule.target || !hasCode(error, 'bad_request')) throw error;
      return undefined;
    }
  }

  /** Up to `count` values that tell the rows apart. */
  async witnesses(rule: FilterRule, count = 1): Promise<Witness[]> {
    const divides = (ids: Ids): boolean => ids.size > 0 && ids.size < this.all.size;
    const likely = [...new Set(lookupCandidates(rule, this.values))].filter((value) => {
      const ids = this.predict(rule, value);
      return !ids || divides(ids);
    });
    const found: Witness[] = [];
    for (const value of likely.slice(0, MOST_TRIES)) {
      const ids = await this.tryRead(rule, value);
      if (ids && divides(ids) && found.push({ value, ids }) === count) break;
    }
    return found;
  }
}
