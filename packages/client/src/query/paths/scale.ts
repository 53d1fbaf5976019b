import { isAddress, isNumberInText } from '@netbox-ts/catalog/values';
import { parseAddress } from '../../base/addresses.js';
import { isRecord } from '../../base/records.js';
import type { Path, Scale } from './path.js';

/** A value in a form that `===` and `<` judge rightly. */
export type Key = string | number | boolean | null;

export function scaleOf({ kind, owner, fields: [field = ''], steps, target, nested, ending }: Path): Scale {
  const last = steps.at(-1);
  const part = last && 'part' in last ? last.part : undefined;
  if (ending) return ending.is === 'count' ? 'number' : ending.is === 'lower' ? 'text' : 'address';
  if (part === 'label') return 'text';
  const isRow = (target || nested?.includes('id')) && (kind === 'object' || kind === 'list');
  const isNestedId = kind !== 'json' && steps.length > 1 && last && 'key' in last && last.key === 'id';
  if (part === 'id' || isRow || isNestedId) return 'id';
  if (kind === 'datetime') return 'instant';
  if (kind === 'date' || kind === 'boolean') return kind;
  if (kind === 'number' || (kind === 'text' && isNumberInText(owner, field))) return 'number';
  if (kind !== 'text' && kind !== 'choice') return 'any';
  if (typeof owner.fields.get(field)?.choices?.[0] === 'number') return 'number';
  return isAddress(owner, field) ? 'address' : 'text';
}

/** Equal values have the same key. */
export function keyOf(value: unknown, scale: Scale): Key {
  if (value === null) return null;
  if (scale === 'id' || (scale === 'number' && isRecord(value))) {
    const id = isRecord(value) ? value.id : value;
    return scale === 'id' ? String(id) : Number(id);
  }
  if (typeof value === 'object') return `\0${canonical(value)}`;
  if (scale === 'number') return Number(value);
  return scale === 'instant' ? microseconds(String(value)) : (value as Key);
}

/** Text that sorts as the address does: by its family, and then by its host part. */
export function hostKey(value: unknown): string | null {
  const address = parseAddress(String(value));
  return address ? `${address.family}${address.value.toString(16).padStart(32, '0')}` : null;
}

/** A `Date` keeps only milliseconds. */
function microseconds(instant: string): number {
  const [, beyond = ''] = /\.\d{3}(\d{1,3})/.exec(instant) ?? [];
  return Date.parse(instant) * 1000 + Number(beyond.padEnd(3, '0'));
}

/** JSON in which the order of keys does not show. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
