import { endpointAt, isRecord, type Row } from '@netbox-ts/client/base/records';
import type { Field } from '@netbox-ts/shared/paths/fields';
import { isEmpty, mapValues, pick } from './record.js';

type Reference = Row & { id: number; url: string; display: string };

/**
 * Shortens rows for a model to read. Nested objects become their id and name, and choices their value. Links and
 * empty fields go too, unless `isChosen` says that the caller named the fields.
 */
export function compactRows(rows: readonly Row[], fields: readonly Field[], isChosen: boolean): Row[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  return rows.map((row) => {
    const compact = mapValues(row, (value, name) => compactField(value, byName.get(name), isChosen));
    return isChosen ? compact : withoutPadding(compact);
  });
}

function compactField(value: unknown, field: Field | undefined, isChosen: boolean): unknown {
  const parts = field?.parts;
  if (!parts) return field?.kind === 'json' ? value : shorten(value, field?.target === undefined);
  if (Array.isArray(value)) return value.map((item) => compactField(item, field, isChosen));
  if (!isRecord(value)) return value;
  const compact = mapValues(value, (one, name) => {
    // Without its definition, a custom field may be JSON.
    const part = parts.find((each) => each.name === name);
    return part ? compactField(one, part, isChosen) : one;
  });
  return pick(compact, (one) => isChosen || !isEmpty(one));
}

/** Shortens an answer that is not a row of an object type, such as a cable trace. */
export function compactValue(value: unknown): unknown {
  return shorten(value, false);
}

function shorten(value: unknown, namesType: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => shorten(item, namesType));
  if (isReference(value)) return shortReference(value, namesType);
  if (!isRecord(value)) return value;
  if (Object.keys(value).length === 2 && 'value' in value && 'label' in value) return value.value;
  return withoutPadding(mapValues(value, (part) => shorten(part, namesType)));
}

function isReference(value: unknown): value is Reference {
  return (
    isRecord(value) &&
    typeof value.id === 'number' &&
    typeof value.display === 'string' &&
    endpointAt(value.url) !== undefined
  );
}

/** Keeps the objects nested further in: an interface means little without its device. */
function shortReference(reference: Reference, namesType: boolean): Row {
  const { id, url, display, name, objectType, ...rest } = reference;
  // Without its link, an object in a field that holds several types would not say what it is.
  const spelledType = namesType
    ? endpointAt(url)
        ?.replace(/^plugins\//, '')
        .replaceAll('/', '.')
    : undefined;
  const labelKey = name === display ? 'name' : (Object.keys(rest).find((key) => rest[key] === display) ?? 'display');
  // A generic parent, such as the site or provider network of a circuit's termination, has its type beside it.
  const parents = mapValues(pick(rest, isReference), (parent, key) => {
    const type = rest[`${key}_type`];
    return compactValue(typeof type === 'string' ? { ...(parent as Reference), objectType: type } : parent);
  });
  const short = { object_type: objectType ?? spelledType, id, name, [labelKey]: display, ...parents };
  return pick(short, (value) => !isEmpty(value));
}

function withoutPadding(row: Row): Row {
  return pick(row, (value, key) => {
    if (isEmpty(value)) return false;
    if (key === 'url' || key === 'display_url') return !('id' in row);
    if (key === 'display') return Object.values(row).filter((other) => other === value).length === 1;
    return !((key.endsWith('_count') || key.startsWith('_')) && !value);
  });
}
