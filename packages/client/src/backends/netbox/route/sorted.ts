import { idOf, isRecord, type Row } from '../../../base/records.js';
import { splitQuery } from '../../../plan/split.js';
import { changed, type Query, queryOf, withIds } from '../../../query/query.js';
import { doubt } from '../graphql/rows/read.js';
import type { RestSource } from '../rest/source.js';
import type { SortKey } from './sort-keys.js';

type Compare = (a: string, b: string) => number;

const byCode: Compare = (a, b) => (a < b ? -1 : Number(a > b));
/** The collations that databases usually have: NetBox's natural one, a language's, and that of code points. */
const COLLATIONS: Compare[] = [
  new Intl.Collator('en', { numeric: true }).compare,
  new Intl.Collator('en').compare,
  new Intl.Collator('en', { ignorePunctuation: true }).compare,
  byCode,
];

/** Sorts rows, which are in the order of ids, as the server would. `sample` is the start of the server's own order. */
export async function sortAsServer(
  rest: RestSource,
  query: Query,
  keys: readonly SortKey[],
  { rows, sample }: { rows: readonly Row[]; sample: readonly Row[] },
  signal: AbortSignal | undefined,
): Promise<Row[]> {
  const columns = await Promise.all(
    keys.map(async ({ name, direction, isText, unset }) => {
      const values = rows.map((row) => (isRecord(row[name]) ? row[name].value : (row[name] ?? unset)));
      const ranks = isText ? await textRanks(rest, query, name, rows, values, signal) : undefined;
      // PostgreSQL sorts null after every value.
      return values.map(
        (value) => direction * (value === null ? Number.MAX_VALUE : (ranks?.get(value) ?? numberOf(value))),
      );
    }),
  );
  const places = rows.map((_, at) => at);
  places.sort((a, b) => {
    for (const ranks of columns) if (ranks[a] !== ranks[b]) return (ranks[a] as number) - (ranks[b] as number);
    return 0;
  });
  const sorted = places.map((at) => rows[at] as Row);
  if (sample.some(({ id }, at) => id !== sorted[at]?.id)) throw doubt("The sorted rows start otherwise than REST's.");
  return sorted;
}

/** A time counts in microseconds, which a `Date` would lose. */
function numberOf(value: unknown): number {
  if (typeof value !== 'string') return Number(value);
  return Date.parse(value) * 1000 + Number(/\.\d{3}(\d{3})/.exec(value)?.[1] ?? 0);
}

/**
 * The place of each text in the database's collation. One row stands for each text. The server sorts those in stretches
 * that overlap, and the order is proved once it leaves every stretch as it was.
 */
async function textRanks(
  rest: RestSource,
  { type }: Query,
  name: string,
  rows: readonly Row[],
  values: readonly unknown[],
  signal: AbortSignal | undefined,
): Promise<Map<unknown, number>> {
  const examples = new Map(values.map((value, at) => [value, idOf(rows[at] as Row)]));
  examples.delete(null);
  if (examples.size > rows.length / 4) throw doubt(`Most rows have their own ${name}, and only REST knows its order.`);
  const textOf = new Map([...examples].map(([text, id]) => [String(id), text]));
  const asked = queryOf(type, { fields: ['id'], ordering: [name] });
  const byServer = async (ids: readonly string[]): Promise<string[]> =>
    (await rest.page(withIds(asked, ids), { limit: ids.length }, signal)).rows.map(({ id }) => String(id));

  for (const compare of COLLATIONS) {
    const order = (a: string, b: string): number => {
      const [first, second] = [String(textOf.get(a)), String(textOf.get(b))];
      return compare(first, second) || byCode(first, second);
    };
    const all = changed(withIds(asked, textOf.keys()), { ordering: [] });
    const parts = splitQuery(all, rest.room(asked) - OVERLAP_BYTES, order).map(
      ({ terms }) => terms[0]?.values.toSorted(order) ?? [],
    );
    const stretches = parts
      .map((ids, at) => [...(parts[at - 1]?.slice(-1) ?? []), ...ids])
      .filter(({ length }) => length > 0);
    const answers = await Promise.all(stretches.map(byServer));
    // One stretch that has every text needs no guess.
    const isWhole = answers.length === 1 && answers[0]?.length === textOf.size;
    if (isWhole || String(answers) === String(stretches))
      return new Map([...new Set(answers.flat())].map((id, at) => [textOf.get(id), at]));
  }
  throw doubt(`Only REST knows the order of ${name}.`);
}

/** Room in a URL for the last id of the stretch before. */
const OVERLAP_BYTES = `&id=${Number.MAX_SAFE_INTEGER}`.length;
