import { isRecord } from '../../../base/records.js';
import { everyField, type Selected } from './document/selection.js';

export type Mask = (value: unknown) => unknown;

/**
 * An answer without its secrets. They are found through the selection, since an alias can give them any name. Where
 * members of a union share an alias and one of them is a secret, all are masked.
 */
export function masked<Data>(
  roots: readonly Selected[],
  data: Data,
  maskOf: (type: string, field: string) => Mask | undefined,
): Data {
  let redacted: unknown = data;
  for (const { parentType, field, path } of everyField(roots)) {
    const hide = maskOf(parentType.name, field.name);
    if (hide) redacted = hideAt(redacted, path.split('.'), hide);
  }
  return redacted as Data;
}

function hideAt(value: unknown, path: readonly string[], hide: Mask): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return hide(value);
  if (Array.isArray(value)) return value.map((item) => hideAt(item, path, hide));
  if (!isRecord(value) || !Object.hasOwn(value, key)) return value;
  return { ...value, [key]: hideAt(value[key], rest, hide) };
}
