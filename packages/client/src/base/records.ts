export type Row = Record<string, unknown>;

/** Only a back end knows what its ids are like. Everything else just compares them. */
export type Id = string | number;

const DEEPEST_COPY = 200;

export function isRecord(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Stricter than `isRecord`: a Map, a URLSearchParams or a Promise has no keys, and would read as "no conditions". */
export function isPlainObject(value: unknown): value is Row {
  if (!isRecord(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  // Going by the chain's length also accepts objects from another realm.
  return prototype === null || (Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf'));
}

export function mapValues<T, U>(row: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(row).map(([key, value]) => [key, change(value, key)]));
}

export function pick(row: Readonly<Row>, keeps: (value: unknown, key: string) => boolean): Row {
  return Object.fromEntries(Object.entries(row).filter(([key, value]) => keeps(value, key)));
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === '';
}

export function withoutEmpty(row: Readonly<Row>): Row {
  return pick(row, (value) => !isEmpty(value));
}

/** Copies lists, dates and plain objects, and keeps all else, such as a signal or a callback. */
export function deepCopy(value: unknown, above: readonly unknown[] = []): unknown {
  if (value instanceof Date) return new Date(value);
  // A value that holds itself, or is nested without end, is left for a later check to refuse.
  if (typeof value !== 'object' || above.includes(value) || above.length > DEEPEST_COPY) return value;
  const path = [...above, value];
  if (Array.isArray(value)) return value.map((item) => deepCopy(item, path));
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepCopy(inner, path)]))
    : value;
}

export async function collect(pages: AsyncIterable<Row[]>): Promise<Row[]> {
  const all: Row[][] = [];
  for await (const rows of pages) all.push(rows);
  return all.flat();
}

export async function* eachRow(
  pages: AsyncIterable<Row[]>,
  options: { signal?: AbortSignal | undefined } | undefined,
): AsyncGenerator<Row> {
  for await (const rows of pages) {
    for (const row of rows) {
      // The caller may abort between two rows of a page, when no request is there to notice.
      options?.signal?.throwIfAborted();
      yield row;
    }
  }
}

export function idOf(row: Row): Id {
  return row.id as Id;
}
