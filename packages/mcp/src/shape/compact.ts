import { endpointAt, isRecord, type Row } from '@netbox-ts/client/base/records';
import type { FieldDescription } from 'netbox-ts/live';
import { isEmpty, mapValues, pick } from './record.js';

type Field = Pick<FieldDescription, 'name' | 'kind' | 'target'>;
type Reference = Row & { id: number; url: string; display: string };

/**
 * Shortens rows for a model to read. Nested objects become their id and name, and choices their value. Links and
 * empty fields go too, unless `isChosen` says that the caller named the fields.
 */
export function compactRows(rows: readonly Row[], fields: readonly Field[], isChosen: boolean): Row[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  return rows.map((row) => {
    const compact = mapValues(row, (value, name) => {
      const field = byName.get(name);
      if (name === 'custom_fields' && isRecord(value)) {
        return pick(mapValues(value, shortenReferences), (one) => isChosen || !isEmpty(one));
      }
      // JSON is its writer's own, and may look like a choice. A generic relation is declared as JSON too.
      return field?.kind === 'json' ? shortenReferences(value) : shorten(value, field?.target === undefined);
    });
    return isChosen ? compact : withoutPadding(compact);
  });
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

function shortenReferences(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(shortenReferences);
  return isReference(value) ? shortReference(value, true) : value;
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
