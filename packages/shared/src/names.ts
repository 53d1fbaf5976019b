import type { Row } from '@netbox-ts/client/base/records';
import type { LiveClient, Product } from 'netbox-ts/live';
import { givesIds } from './figures.js';

export type Names = ReturnType<NonNullable<Product['names']>>;

/** Looks up the names of nested objects for one call. Nothing for a server that sends them itself. */
export function namesFor(product: Product, client: LiveClient, signal: AbortSignal): Names | undefined {
  return product.names?.({
    fieldsOf: async (type) => (await client.describe(type, { brief: true, signal })).fields.map(({ name }) => name),
    rows: (type, id, fields) => client.getAll(type, { filters: { id }, fields, signal, onWarning() {} }),
  });
}

/**
 * A group's key that ends at a relation is an id. This puts its name beside it, under a key such as `status.name`, or null
 * if the token may not view it. `keys` has that key for each such path.
 */
export async function withKeyNames(
  names: Names,
  client: LiveClient,
  { type, by, signal }: { type: string; by: readonly string[]; signal: AbortSignal },
  groups: readonly Row[],
): Promise<{ rows: Row[]; keys: Map<string, string> }> {
  const { columns } = by.length > 0 ? await client.columns(type, by, { signal }) : { columns: [] };
  const found = new Map<string, { key: string; byId: ReadonlyMap<unknown, string> }>();
  for (const { name: path, target } of columns.filter(givesIds)) {
    if (!target) continue;
    const { field, byId } = await names.of(
      target,
      groups.flatMap((group) => (group[path] as string | null) ?? []),
    );
    if (!by.includes(`${path}.${field}`)) found.set(path, { key: `${path}.${field}`, byId });
  }
  const withName = ([path, value]: [string, unknown]): [string, unknown][] => {
    const own = found.get(path);
    return [[path, value], ...(own ? [[own.key, own.byId.get(value) ?? null] as [string, unknown]] : [])];
  };
  return {
    rows: groups.map((group) => Object.fromEntries(Object.entries(group).flatMap(withName))),
    keys: new Map([...found].map(([path, { key }]) => [path, key])),
  };
}
