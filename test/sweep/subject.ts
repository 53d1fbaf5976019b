import type { FilterRule, TypeModel } from '@netbox-ts/catalog';
import type { Ids } from './finding.js';
import { Probe } from './probe.js';
import type { Row, World } from './world.js';

/** One object type under the sweep. Its checks share what is known of each filter. */
export class Subject {
  readonly rules: FilterRule[];
  /** The filters without a lookup that can be sent alone. */
  readonly bareRules: FilterRule[];
  readonly #probes = new Map<string, Promise<Probe>>();

  constructor(
    readonly world: World,
    readonly type: TypeModel,
  ) {
    this.rules = [...type.filters.values()];
    this.bareRules = this.rules.filter(({ lookup, needs }) => !lookup && !needs);
  }

  rows(): Promise<Row[]> {
    return this.world.rows(this.type.label);
  }

  async all(): Promise<Ids> {
    return idsOf(await this.rows());
  }

  /** The rows whose field holds nothing; undefined where the rows do not show it. */
  async unset(key: string): Promise<Ids | undefined> {
    const rows = await this.rows();
    const field = [key, key.replace(/_id$/, '')].find((name) => rows.every((row) => name in row));
    return field === undefined ? undefined : idsOf(rows.filter((row) => row[field] === null || row[field] === ''));
  }

  probe(rule: FilterRule): Promise<Probe> {
    const probe = this.#probes.get(rule.base) ?? Probe.of(this, this.type.filters.get(rule.base) ?? rule);
    this.#probes.set(rule.base, probe);
    return probe;
  }

  /** The options of a read. A key that needs a partner is sent raw, so that each key is proved alone. */
  conditions(given: Row): { filters: Row; unchecked: Record<string, string | number[]> } {
    const entries = Object.entries(given);
    const isRaw = ([key]: [string, unknown]): boolean => this.type.filters.get(key)?.needs !== undefined;
    const scope = 'id' in given ? {} : this.world.scope(this.type.label);
    return {
      filters: Object.fromEntries(entries.filter((entry) => !isRaw(entry))),
      unchecked: { ...scope, ...Object.fromEntries(entries.filter(isRaw)) },
    };
  }

  async read(filters: Row): Promise<Ids> {
    return idsOf(await this.world.client.getAll(this.type.label, { ...this.conditions(filters), fields: ['id'] }));
  }

  /** The rows that any of the values gives, from one read for each. */
  async union(key: string, values: readonly unknown[]): Promise<Ids> {
    const ids: Ids = new Set();
    for (const value of values) for (const id of await this.read({ [key]: value })) ids.add(id);
    return ids;
  }
}

export function idsOf(rows: readonly Row[]): Ids {
  return new Set(rows.map(({ id }) => id));
}
