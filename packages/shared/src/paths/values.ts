import { nearestAdvice } from '@netbox-ts/client/base/nearest';
import { endpointAt, isRecord, type Row } from '@netbox-ts/client/base/records';
import { NetBoxError } from 'netbox-ts/core/public';
import type { Column, Refusal, Step } from './column.js';

const MOST_KEYS_SHOWN = 30;

/** Takes the columns' values out of the rows of one read. */
export class ColumnValues {
  /** For each step that rows may lack, the keys or the types that they have instead; or true, once one has had it. */
  readonly #seen = new Map<Step, Set<string> | true>();

  constructor(private readonly columns: readonly Column[]) {}

  /**
   * The row's values, keyed by path. Whatever is unset on the way gives null, a list on the way gives a list, and a choice
   * is its value. What NetBox did not send is refused, since null would say that it is unset.
   */
  of(row: unknown): Row {
    const entry = ({ path, steps, field }: Column): [string, unknown] => {
      const value = this.#valueAt(row, steps, path);
      return [path, field.kind === 'choice' ? choiceValue(value) : value];
    };
    return Object.fromEntries(this.columns.map(entry));
  }

  /** One for each column that none of the rows so far has, since its nulls may be a mistake. */
  warnings(): string[] {
    return this.columns.flatMap(({ path, steps }) => {
      const missing = steps.find((step) => this.#seen.get(step) instanceof Set);
      if (!missing) return [];
      const instead = [...(this.#seen.get(missing) as Set<string>)].map((name) => `'${name}'`).join(', ');
      if ('ways' in missing) return `${path}: It is null because these rows lead to ${instead}, with no such field.`;
      return `${path}: It is null because none of these rows has ${missing.key} there.${instead && ` They have ${instead}.`}`;
    });
  }

  #valueAt(at: unknown, steps: readonly Step[], path: string, refusal?: Refusal): unknown {
    const [step, ...rest] = steps;
    if (!step || at === null || at === undefined) return at ?? null;
    if (Array.isArray(at)) return at.map((item) => this.#valueAt(item, steps, path, refusal));
    const object = isRecord(at) ? at : {};
    if ('ways' in step) {
      const endpoint = endpointAt(object.url) ?? '';
      const way = step.ways.get(endpoint);
      this.#note(step, way !== null, () => [endpoint.replaceAll('/', '.')]);
      return way === null ? null : this.#valueAt(at, way?.steps ?? step.otherwise, path, refusal ?? way?.refusal);
    }
    const { key, only, isOptional } = step;
    if (isOptional) this.#note(step, Object.hasOwn(object, key), () => Object.keys(object));
    if (Object.hasOwn(object, key) && (!only || only.typeField in object)) {
      return only && object[only.typeField] !== only.target ? null : this.#valueAt(object[key], rest, path, refusal);
    }
    if (isOptional) return null;
    const { reason, fix } = refusal ?? noSuchKey(key, at);
    const issues = [{ key: 'fields', reason: `'${path.slice(0, 100)}': ${reason}`, fix }];
    throw new NetBoxError('refused', 'The read was refused.', { issues });
  }

  #note(step: Step, isThere: boolean, instead: () => string[]): void {
    const names = isThere || (this.#seen.get(step) ?? new Set<string>());
    this.#seen.set(step, names);
    if (names !== true) for (const name of instead()) if (names.size < MOST_KEYS_SHOWN) names.add(name);
  }
}

function noSuchKey(key: string, at: unknown): Refusal {
  const reason = `NetBox has no '${key.slice(0, 100)}' there.`;
  if (!isRecord(at)) return { reason, fix: 'The value before it has no parts: end the path there.' };
  const keys = Object.keys(at);
  const all =
    keys.length > 0 ? `It has ${keys.slice(0, MOST_KEYS_SHOWN).join(', ')}.` : 'It has nothing: leave it out.';
  return { reason, fix: nearestAdvice(key, keys, 'keys', all) };
}

function choiceValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(choiceValue);
  return isRecord(value) ? value.value : value;
}
