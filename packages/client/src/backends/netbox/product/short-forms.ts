import { endpointAt } from '@netbox-ts/catalog';
import { isEmpty, isRecord, mapValues, pick, type Row, withoutEmpty } from '../../../base/records.js';

type Reference = Row & { id: number; url: string; display: string };

export function shorten(value: unknown, namesType = false): unknown {
  if (Array.isArray(value)) return value.map((item) => shorten(item, namesType));
  if (isReference(value)) return shortReference(value, namesType);
  if (!isRecord(value)) return value;
  if (isChoice(value)) return value.value;
  return withoutPadding(mapValues(value, (part) => shorten(part, namesType)));
}

export function standsFor(row: Row, withParent = false): unknown {
  const parent = withParent && (row.device ?? row.virtual_machine);
  if ('url' in row && 'display' in row)
    return isRecord(parent) ? `${parent.name ?? parent.display} ${row.display}` : row.display;
  // A cable's end.
  if ('object_type' in row && 'object' in row) return row.object;
  return isChoice(row) ? row.value : row;
}

function isChoice(row: Row): boolean {
  return Object.keys(row).length === 2 && 'value' in row && 'label' in row;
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
  const path = namesType ? endpointAt(url) : undefined;
  const spelledType = path?.replace(/^plugins\//, '').replaceAll('/', '.');
  const labelKey = name === display ? 'name' : (Object.keys(rest).find((key) => rest[key] === display) ?? 'display');
  // A generic parent, such as the site or provider network of a circuit's termination, has its type beside it.
  const parents = mapValues(pick(rest, isReference), (parent, key) => {
    const type = rest[`${key}_type`];
    return shorten(typeof type === 'string' ? { ...(parent as Reference), objectType: type } : parent);
  });
  return withoutEmpty({ object_type: objectType ?? spelledType, id, name, [labelKey]: display, ...parents });
}

export function withoutPadding(row: Row): Row {
  return pick(row, (value, key) => {
    if (isEmpty(value)) return false;
    if (key === 'url' || key === 'display_url') return !('id' in row);
    if (key === 'display') return Object.values(row).filter((other) => other === value).length === 1;
    return !((key.endsWith('_count') || key.startsWith('_')) && !value);
  });
}
