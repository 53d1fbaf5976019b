import type { Catalog, Model } from '@netbox-ts/catalog';

/**
 * Keeps what `connect` works out from the server's schemas, for the next process. The key names the server, its
 * release and its plugins; keep the entries of each netbox-ts version apart. Neither key nor text holds a token.
 * A method that fails counts as a miss.
 */
export interface CatalogCache {
  get(key: string): Promise<string | undefined>;
  set(key: string, catalog: string): Promise<void>;
}

export async function cachedModel(
  cache: CatalogCache | undefined,
  key: string,
  createModel: (catalog: Catalog) => Model,
): Promise<Model | undefined> {
  try {
    const text = await cache?.get(key);
    return text === undefined ? undefined : createModel(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export async function keepCatalog(cache: CatalogCache | undefined, key: string, catalog: Catalog): Promise<void> {
  try {
    await cache?.set(key, JSON.stringify(catalog));
  } catch {
    // The next process loads the schema again.
  }
}
