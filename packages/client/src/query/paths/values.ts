import { endpointAt, type Refusal } from '@netbox-ts/catalog';
import { type Address, hostOf, networkOf, parseAddress, spellAddress } from '../../base/addresses.js';
import { nearestAdvice } from '../../base/nearest.js';
import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Part, Path, Step } from './path.js';

const MOST_KEYS_SHOWN = 30;

/** Takes the values of paths out of the rows of one read. */
export class PathValues {
  /** For each step that rows may lack, the keys or the types that they have instead; or true, once one has had it. */
  readonly #seen = new Map<Step, Set<string> | true>();

  /** Whatever is unset on the way gives null, and a list on the way gives a list. */
  at(row: unknown, { name, steps }: Path): unknown {
    return this.#valueAt(row, steps, 0, name);
  }

  /** A warning if none of the rows so far has the path, since its nulls may be a mistake. */
  warnings({ name, steps }: Path): string[] {
    const missing = steps.find((step) => this.#seen.get(step) instanceof Set);
    if (!missing) return [];
    const instead = [...(this.#seen.get(missing) as Set<string>)].map((each) => `'${each}'`).join(', ');
    const why =
      'key' in missing
        ? `none of these rows has ${missing.key} there.${instead && ` They have ${instead}.`}`
        : `these rows lead to ${instead}, with no such field.`;
    return [`${name}: It is null because ${why}`];
  }

  /** `refusal` is given inside a nested object, where any key may be missing. */
  #valueAt(value: unknown, steps: readonly Step[], at: number, path: string, refusal?: Refusal): unknown {
    const step = steps[at];
    if (!step || value === null || value === undefined) return value ?? null;
    if (Array.isArray(value) && 'key' in step && step.ifAbsent === 'warn' && /^\d+$/.test(step.key))
      return this.#valueAt(value[Number(step.key)], steps, at + 1, path, refusal);
    if (Array.isArray(value)) return value.map((item) => this.#valueAt(item, steps, at, path, refusal));
    if ('part' in step) return partOf(value, step.part);
    const object = isRecord(value) ? value : {};
    if ('ways' in step) {
      const endpoint = endpointAt(object.url) ?? '';
      const way = step.ways.get(endpoint);
      this.#note(step, way !== null, () => [endpoint.replaceAll('/', '.')]);
      return way === null ? null : this.#valueAt(value, way?.steps ?? step.otherwise, 0, path, refusal ?? way?.refusal);
    }
    const { key, link, ifAbsent } = step;
    const isThere = Object.hasOwn(object, key) && (!link?.typeField || link.typeField in object);
    if (ifAbsent === 'warn') this.#note(step, isThere, () => Object.keys(object));
    else if (!isThere && (refusal || ifAbsent)) {
      const { reason, ...advice } = refusal ?? noSuchKey(key, value);
      const issues = [{ key: 'fields', reason: `${show(path)}: ${reason}`, ...advice }];
      throw new NetBoxError('refused', 'The read was refused.', { issues });
    }
    if (!isThere || (link?.typeField && object[link.typeField] !== link.target)) return null;
    return this.#valueAt(object[key], steps, at + 1, path, refusal);
  }

  #note(step: Step, isThere: boolean, instead: () => string[]): void {
    const names = isThere || (this.#seen.get(step) ?? new Set<string>());
    this.#seen.set(step, names);
    if (names !== true) for (const name of instead()) if (names.size < MOST_KEYS_SHOWN) names.add(name);
  }
}

function partOf(value: unknown, part: Part): unknown {
  if (value === '') return null;
  if (part === 'day') return String(value).slice(0, 'YYYY-MM-DD'.length);
  if (part !== 'host' && part !== 'network') return isRecord(value) ? (value[part] ?? null) : value;
  const address = parseAddress(String(value)) as Address;
  return spellAddress(part === 'host' ? hostOf(address) : networkOf(address));
}

function noSuchKey(key: string, value: unknown): Refusal {
  const reason = `NetBox has no ${show(key)} there.`;
  if (!isRecord(value)) return { reason, fix: 'The value before it has no parts: end the path there.' };
  const keys = Object.keys(value);
  const all =
    keys.length > 0 ? `It has ${keys.slice(0, MOST_KEYS_SHOWN).join(', ')}.` : 'It has nothing: leave it out.';
  return { reason, fix: nearestAdvice(key, keys, 'keys', all) };
}
