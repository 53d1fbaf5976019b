import { endpointAt, type Refusal } from '@netbox-ts/catalog';
import { type Address, BITS, hostOf, networkOf, parseAddress, spellAddress } from '../../base/addresses.js';
import { nearestAdvice } from '../../base/nearest.js';
import { NetBoxError } from '../../base/netbox-error.js';
import { type Id, isRecord } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Ending, Part, Path, Scale, Step } from './path.js';
import { scaleOf } from './scale.js';

const MOST_KEYS_SHOWN = 30;

/** Takes the values of paths out of the rows of one read. */
export class PathValues {
  /** For each step that rows may lack, the keys or the types that they have instead; or true, once one has had it. */
  readonly #seen = new Map<Step, Set<string> | true>();

  readonly #scales = new Map<Path, Scale>();

  /** Whatever is unset on the way gives null, and a list on the way gives a list. */
  at(row: unknown, path: Path): unknown {
    const value = this.#valueAt(row, path.steps, 0, path.name);
    return path.ending ? ended(value, path, path.ending) : value;
  }

  /** The same with a related row as its id, and lists within lists as one. */
  plain(row: unknown, path: Path): unknown {
    const value = this.at(row, path);
    if (typeof value !== 'object' || value === null || (path.kind === 'json' && path.list === undefined)) return value;
    const scale = this.#scales.get(path) ?? scaleOf(path);
    this.#scales.set(path, scale);
    const plainItem = (item: unknown): unknown => {
      if (!isRecord(item)) return item;
      return scale === 'id' ? item.id : path.kind === 'list' && 'value' in item && 'label' in item ? item.value : item;
    };
    if (!Array.isArray(value)) return plainItem(value);
    return value.flat(Infinity).map(plainItem);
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
    if (Array.isArray(value)) {
      const isInJson = 'key' in step && step.ifAbsent === 'warn';
      if (isInJson && /^\d+$/.test(step.key)) {
        this.#note(step, Number(step.key) < value.length, () => []);
        return this.#valueAt(value[Number(step.key)], steps, at + 1, path, refusal);
      }
      const items = value.map((item) => this.#valueAt(item, steps, at, path, refusal));
      return isInJson && items.every((item) => item === null) ? null : items;
    }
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
    return this.#valueAt(step.byId ? inIdOrder(object[key]) : object[key], steps, at + 1, path, refusal);
  }

  #note(step: Step, isThere: boolean, instead: () => string[]): void {
    const names = isThere || (this.#seen.get(step) ?? new Set<string>());
    this.#seen.set(step, names);
    if (names !== true) for (const name of instead()) if (names.size < MOST_KEYS_SHOWN) names.add(name);
  }
}

function inIdOrder(list: unknown): unknown {
  const idIn = (item: unknown): Id => (isRecord(item) ? item.id : item) as Id;
  return Array.isArray(list) ? list.toSorted((a, b) => (idIn(a) < idIn(b) ? -1 : Number(idIn(a) > idIn(b)))) : list;
}

function ended(value: unknown, path: Path, ending: Ending): unknown {
  if (ending.is === 'count') {
    if (Array.isArray(value)) return value.flat(Infinity).filter((item) => item !== null).length;
    return path.hops.length === 0 &&
      path.steps.every((step) => !('key' in step) || step.ifAbsent !== 'warn') &&
      value === null
      ? 0
      : null;
  }
  if (Array.isArray(value)) return value.map((item) => ended(item, path, ending));
  if (typeof value !== 'string') return value;
  if (ending.is !== 'network') return value.toLowerCase();
  const address = parseAddress(value) as Address;
  return ending.length > BITS[address.family] ? null : spellAddress(networkOf({ ...address, length: ending.length }));
}

function partOf(value: unknown, part: Part): unknown {
  if (value === '') return null;
  if (part === 'day') return String(value).slice(0, 'YYYY-MM-DD'.length);
  if (part !== 'host' && part !== 'network') return isRecord(value) ? (value[part] ?? null) : value;
  const address = parseAddress(String(value)) as Address;
  return spellAddress(part === 'host' ? hostOf(address) : networkOf(address));
}

function noSuchKey(key: string, value: unknown): Refusal {
  const reason = `The rows have no ${show(key)} there.`;
  if (!isRecord(value)) return { reason, fix: 'The value before it has no parts: end the path there.' };
  const keys = Object.keys(value);
  const all =
    keys.length > 0 ? `It has ${keys.slice(0, MOST_KEYS_SHOWN).join(', ')}.` : 'It has nothing: leave it out.';
  return { reason, fix: nearestAdvice(key, keys, 'keys', all) };
}
