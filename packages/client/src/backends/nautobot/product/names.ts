import { NetBoxError } from '../../../base/netbox-error.js';
import { type Id, idOf, isPlainObject, type Row } from '../../../base/records.js';
import type { NameReader, Names } from '../../../methods/types/product.js';

/** An interface's name says little without these. */
export const PARENTS = ['device', 'virtual_machine'];

/** A long read starts afresh after this many, so that its memory stays flat. */
const MOST_REMEMBERED = 100_000;

type Reference = Row & { id: Id; object_type: string };

/** Nautobot nests only `{ id, object_type, url }`. This reads the names, for all the objects of one type at once. */
export function namesFrom(reader: NameReader): Names {
  /** By type and id: the fields that name the row, or nothing if it cannot be read. */
  const known = new Map<string, Row | undefined>();
  const unreadable = new Set<string>();

  /** The names were not asked for, so a type that is hidden, or that the client lacks, does not fail the read. */
  async function unlessHidden<T>(type: string, read: () => Promise<T[]>): Promise<T[]> {
    try {
      return unreadable.has(type) ? [] : await read();
    } catch (error) {
      if (!(error instanceof NetBoxError && ['forbidden', 'refused', 'not_found'].includes(error.code))) throw error;
      unreadable.add(type);
      return [];
    }
  }

  /** `name` where there is one, since filters take it, and GraphQL can read it where it cannot read `display`. */
  async function namingFields(type: string): Promise<string[]> {
    const fields = await unlessHidden(type, () => reader.fieldsOf(type));
    return [fields.includes('name') ? 'name' : 'display', ...PARENTS.filter((parent) => fields.includes(parent))];
  }

  async function learn(type: string, ids: readonly Id[]): Promise<Row[]> {
    const wanted = [...new Set(ids)].filter((id) => !known.has(`${type} ${id}`));
    if (wanted.length === 0) return [];
    for (const id of wanted) known.set(`${type} ${id}`, undefined);
    const read = (some: readonly Id[], fields: string[]): Promise<Row[]> =>
      unlessHidden(type, async () => (some.length > 0 ? reader.rows(type, some, ['id', ...fields]) : []));
    const rows = await read(wanted, await namingFields(type));
    const unnamed = rows.filter((row) => 'name' in row && !row.name).map(idOf);
    for (const { id, ...naming } of [...rows, ...(await read(unnamed, ['display']))])
      known.set(`${type} ${id}`, { ...known.get(`${type} ${id}`), ...naming });
    return rows;
  }

  async function addTo(value: unknown): Promise<void> {
    const byType = new Map<string, Reference[]>();
    for (const reference of referencesIn(value)) {
      const same = byType.get(reference.object_type) ?? [];
      byType.set(reference.object_type, same);
      same.push(reference);
    }
    if (byType.size === 0) return;
    const read = await Promise.all([...byType].map(([type, same]) => learn(type, same.map(idOf))));
    for (const [type, same] of byType) for (const each of same) Object.assign(each, known.get(`${type} ${each.id}`));
    await addTo(read.flat().map((row) => PARENTS.map((parent) => row[parent])));
  }

  return {
    addTo(value) {
      if (known.size > MOST_REMEMBERED) known.clear();
      return addTo(value);
    },
    async of(type, ids) {
      await learn(type, ids);
      const [field = 'display'] = await namingFields(type);
      const pairs = ids.map((id) => [id, known.get(`${type} ${id}`)] as const);
      return {
        field,
        byId: new Map(pairs.flatMap(([id, row]) => (row ? [[id, String(row.name || row.display)]] : []))),
      };
    },
  };
}

function* referencesIn(value: unknown): Generator<Reference> {
  if (isBare(value)) yield value;
  else if (Array.isArray(value) || isPlainObject(value))
    for (const part of Object.values(value)) yield* referencesIn(part);
}

function isBare(value: unknown): value is Reference {
  if (!isPlainObject(value) || typeof value.object_type !== 'string') return false;
  return 'id' in value && 'url' in value && Object.keys(value).length === 3;
}
