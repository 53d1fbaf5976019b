type Row = Record<string, unknown> & { id: number };

const CONTROLS = ['fields', 'exclude', 'ordering', 'limit', 'offset'];

/** The values that a parameter is compared with: a field's own, or the ids of the objects that it holds. */
function valuesOf(row: Row, name: string): unknown[] {
  const field = [name, name.replace(/_id$/, ''), name.replace(/_id$/, 's')].find((each) => each in row);
  if (!field) throw new Error(`The table has nothing for ${name}.`);
  // An empty list is unset, as NetBox's 'null' has it.
  return (Array.isArray(row[field]) && row[field].length === 0 ? [null] : [row[field]].flat()).map(
    (value) => (value as Row | null)?.id ?? value,
  );
}

function matches(row: Row, key: string, given: string[]): boolean {
  const [name, lookup] = key.split('__');
  const own = valuesOf(row, name).map(String);
  const isAmong = own.some((value) => given.includes(value));
  if (key === 'tag_id') return given.every((value) => own.includes(value));
  if (!lookup || lookup === 'n') return isAmong === !lookup;
  if (lookup === 'ic' || lookup === 'nic') return given.some((part) => own[0].includes(part)) === (lookup === 'ic');
  const gap = Number(own[0]) - Number(given[0]);
  return { gt: gap > 0, gte: gap >= 0, lt: gap < 0, lte: gap <= 0 }[lookup];
}

export function rowsMatching(rows: Row[], parameters: URLSearchParams): Row[] {
  const keys = [...new Set(parameters.keys())].filter((key) => !CONTROLS.includes(key));
  const given = keys.map((key) => parameters.getAll(key));
  return rows.filter((row) => keys.every((key, at) => matches(row, key, given[at])));
}

export function sortedBy(rows: Row[], ordering: string[]): Row[] {
  const compare = (a: Row, b: Row, term: string): number => {
    const [left, right] = [a, b].map((row) => row[term.replace('-', '')]);
    return (left < right ? -1 : Number(left > right)) * (term.startsWith('-') ? -1 : 1);
  };
  return rows.toSorted((a, b) => ordering.map((term) => compare(a, b, term)).find(Boolean) ?? 0);
}

/**
 * A `fetch` that answers lists from tables in memory, with the few filters that these tests use. It lets the planner
 * meet far more cases than a real NetBox has time for; the live tests hold the same property against a real one.
 */
export function tableServer(tables: Record<string, Row[]>, mostRows = 1000): typeof fetch & { urls: string[] } {
  const urls: string[] = [];
  async function answer(input): Promise<Response> {
    const { pathname, searchParams } = new URL(String(input));
    urls.push(String(input));
    const table = tables[pathname.slice('/api/'.length, -1)];
    if (!table) return Response.json({ detail: 'You do not have permission to perform this action.' }, { status: 403 });
    const found = sortedBy(rowsMatching(table, searchParams), searchParams.get('ordering')?.split(',') ?? []);
    const offset = Number(searchParams.get('offset') ?? 0);
    const end = offset + Math.min(Number(searchParams.get('limit') ?? 50), mostRows);
    const fields = searchParams.get('fields')?.split(',');
    const results = found
      .slice(offset, end)
      .map((row) => (fields ? Object.fromEntries(fields.map((name) => [name, row[name]])) : row));
    return Response.json({ count: found.length, next: end < found.length ? 'more' : null, results });
  }
  return Object.assign(answer, { urls });
}
