// Prints one page of a sorted table, with a function that serves every object type.
// Usage: sorted-table.ts [page]
import { type ConditionsOf, createClient, type FieldOf, type ObjectType, type OrderingOf } from 'netbox-ts';

const PAGE_SIZE = 10;
const netbox = createClient();

interface Table<T extends ObjectType, K> {
  filters: ConditionsOf<T>;
  columns: K[];
  largestFirst: OrderingOf<T>;
}

async function print<T extends ObjectType, K extends FieldOf<T>>(type: T, table: Table<T, K>, page: number) {
  const { count, results } = await netbox.getObjects(type, {
    filters: table.filters,
    fields: ['id', ...table.columns],
    ordering: `-${table.largestFirst}`,
    limit: PAGE_SIZE,
    offset: (page - 1) * PAGE_SIZE,
  });
  console.log(`${type}, page ${page} of ${Math.ceil(count / PAGE_SIZE)}`);
  console.table(Object.fromEntries(results.map((row) => [`#${row.id}`, row])), table.columns.map(String));
}

await print(
  'dcim.device',
  {
    filters: { WHERE: { interface_count: { gt: 0 } } },
    columns: ['name', 'interface_count'],
    largestFirst: 'interface_count',
  },
  Number(process.argv[2] ?? 1),
);
