import { splitKey, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { isRecord, type Row } from '../../base/records.js';
import { DEFAULT_LIMIT, type Source } from '../../engine/source.js';
import { idDirection, type Query, sortField, withIds } from '../../query/query.js';
import { cannot, fieldOf, testOf } from './match.js';

/** A read as a test's function gets it. */
export interface TestRead {
  /** The values of each filter, as text. Joins have been worked out by then, so it holds only the server's own filters. */
  filters: Record<string, readonly string[]>;
  ordering: readonly string[];
}

export type TestTable = readonly Row[] | ((read: TestRead) => readonly Row[]);

/** Answers from rows in memory. A filter or an order that it cannot apply exactly fails the read. */
export function memorySource(tables: ReadonlyMap<string, TestTable>): Source {
  function rowsOf(query: Query): Row[] {
    const { type, terms, ordering, fields = [], omits } = query;
    const table = tables.get(type.label);
    if (!table) throw cannot(type, type.label, 'The test gives no rows of this type, not even an empty list.');
    const filters = Object.fromEntries(terms.map(({ rule, values }) => [rule.key, values]));
    const isAnswer = typeof table === 'function';
    // The steps of a join ask by id, which a function should not have to heed.
    const own = isAnswer ? terms.filter(({ rule }) => splitKey(rule.key).base === 'id') : terms;
    const tests = own.map((term) => {
      const test = testOf(type, term);
      if (test) return test;
      throw cannot(type, term.rule.key, `Only ${type.model.dialect.name} knows what this filter matches.`);
    });
    const rows = (isAnswer ? table({ filters, ordering }) : table).filter((row) => tests.every((test) => test(row)));
    for (const row of rows) for (const name of omits ? [] : fields) fieldOf(type, row, name);
    return structuredClone(isAnswer && !idDirection(query) ? rows : sorted(query, rows));
  }
  return {
    async page(query, { limit = DEFAULT_LIMIT, offset = 0 }) {
      const rows = rowsOf(query);
      return { count: rows.length, rows: rows.slice(offset, offset + limit) };
    },
    async *rows(queries) {
      for (const rows of queries.map(rowsOf)) yield { rows, expected: rows.length };
    },
    async byId(query, id) {
      const [row] = rowsOf(withIds(query, [id]));
      if (row) return row;
      throw new NetBoxError('not_found', `The test gives no ${query.type.label} with the id ${id}.`, { status: 404 });
    },
    room: () => Infinity,
  };
}

const BY_LETTERS = new Intl.Collator('en');
const COLLATIONS = [new Intl.Collator('en', { numeric: true }), BY_LETTERS];

/** A server sorts some text naturally and some not, so an order of text stands only where both ways agree. */
function sorted({ type, ordering }: Query, rows: readonly Row[]): Row[] {
  const [one = [], other = []] = COLLATIONS.map((collation) =>
    rows.toSorted((a, b) =>
      [...ordering, 'id'].reduce((found, term) => found || compareBy(type, term, a, b, collation), 0),
    ),
  );
  if (one.every((row, at) => row === other[at])) return one;
  throw cannot(
    type,
    'ordering',
    `These rows sort differently by letters and by numbers, and only ${type.model.dialect.name} knows which it uses here.`,
  );
}

function compareBy(type: TypeModel, term: string, a: Row, b: Row, collation: Intl.Collator): number {
  const name = sortField(term);
  const field = type.fields.get(name);
  if (field?.kind === 'object' || name === 'prefix')
    throw cannot(type, 'ordering', `Only ${type.model.dialect.name} knows how it sorts by ${name}.`);
  const [left, right] = [a, b]
    .map((row) => fieldOf(type, row, name))
    .map((value) => (isRecord(value) ? value.value : value));
  const amount = (value: unknown): number => (field?.kind === 'datetime' ? Date.parse(String(value)) : Number(value));
  const isText = typeof left === 'string' && field?.kind !== 'datetime';
  const order =
    left === null || right === null
      ? Number(left === null) - Number(right === null)
      : isText
        ? (name === 'id' ? BY_LETTERS : collation).compare(left, String(right))
        : amount(left) - amount(right);
  return term === name ? order : -order;
}
