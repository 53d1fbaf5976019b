import { isEmpty, isRecord, mapValues, pick, type Row, withoutEmpty } from '../../../base/records.js';
import { PARENTS } from './names.js';

/** No two rows of these types have one name, so it stands for the row. A UUID would cost a model 20 tokens more. */
const KNOWN_BY_NAME =
  /^(extras\.(status|role|tag)|dcim\.(manufacturer|platform|locationtype)|ipam\.(namespace|rir)|circuits\.(provider|circuittype)|tenancy\.tenant|virtualization\.clustertype)$/;

const PADDING = ['url', 'notes_url', 'natural_slug', 'object_type'];

export function shorten(value: unknown, namesType = false): unknown {
  if (Array.isArray(value)) return value.map((item) => shorten(item, namesType));
  if (!isRecord(value)) return value;
  if (isObject(value)) return shortObject(value, namesType);
  if (isChoice(value)) return value.value;
  return withoutPadding(mapValues(value, (part) => shorten(part, namesType)));
}

export function standsFor(row: Row, withParent = false): unknown {
  const parents = withParent ? PARENTS.map((parent) => row[parent]).filter(isRecord) : [];
  if (isObject(row)) {
    const name = row.name || row.display || row.id;
    return parents[0] ? `${standsFor(parents[0])} ${name}` : name;
  }
  // A cable's ends, by their places.
  const parts = Object.values(row).filter((part) => part !== null);
  if (parts.length > 0 && parts.every((part) => isRecord(part) && isObject(part))) return parts;
  return isChoice(row) ? row.value : row;
}

export function withoutPadding(row: Row): Row {
  return pick(row, (value, key) => {
    if (isEmpty(value)) return false;
    if (PADDING.includes(key)) return !('id' in row);
    // A change has its object twice, and this is the long form.
    if (key === 'object_data_v2') return isEmpty(row.object_data);
    if (key === 'display') return Object.values(row).filter((other) => other === value).length === 1;
    // The nested object beside it has its type and its id.
    const nested = row[key.replace(/_(type|id)$/, '')];
    if (isRecord(nested) && (nested.id === value || nested.object_type === value)) return false;
    return !(key.endsWith('_count') && !value);
  });
}

function isChoice(row: Row): boolean {
  return Object.keys(row).length === 2 && 'value' in row && 'label' in row;
}

function isObject({ id, url }: Row): boolean {
  return typeof url === 'string' && url.endsWith(`/${id}/`);
}

function shortObject(object: Row, namesType: boolean): unknown {
  const { id, object_type, name, display } = object;
  if (name && !namesType && KNOWN_BY_NAME.test(String(object_type))) return name;
  return withoutEmpty({
    object_type: namesType ? object_type : undefined,
    id,
    ...(name ? { name } : { display }),
    ...Object.fromEntries(PARENTS.map((parent) => [parent, shorten(object[parent])])),
  });
}
