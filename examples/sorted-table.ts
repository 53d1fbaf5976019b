// Prints one page of a sorted table, with a function that serves every object type.
// Usage: sorted-table.ts [page]
import { type ConditionsOf, createClient, type FieldsOption, type ObjectType, type OrderingOption } from 'netbox-ts';

const PAGE_SIZE = 10;
const netbox = createClient();

interface Table<T extends ObjectType, K extends string, O extends string> {
  filters: ConditionsOf<T>;
  columns: FieldsOption<T, K>;
  ordering: OrderingOption<T, O>;
}

async function print<T extends ObjectType, K extends string, O extends string>(
  type: T,
  { filters, columns, ordering }: Table<T, K, O>,
  page: number,
): Promise<void> {
  const { count, results } = await netbox.getObjects(type, {
    filters,
    fields: columns,
    ordering,
    limit: PAGE_SIZE,
    offset: (page - 1) * PAGE_SIZE,
  });
  console.log(`${type}, page ${page} of ${Math.ceil(count / PAGE_SIZE)}`);
  console.table(results);
}

await print(
  'dcim.device',
  {
    filters: { WHERE: { interface_count: { gt: 0 } } },
    columns: ['id', 'name', 'site.region.name', 'interface_count'],
    ordering: ['site.region.name', '-interface_count'],
  },
  Number(process.argv[2] ?? 1),
);
