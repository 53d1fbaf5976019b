import { NetBoxError } from 'netbox-ts/core/public';
import type { ProductKey } from 'netbox-ts/live';
import type { Table } from './read.js';

export const PRODUCTS = ['netbox', 'nautobot'] as const satisfies readonly ProductKey[];

/** One product's variable for a setting, such as `NETBOX_URL`. */
export function variableOf(product: ProductKey | undefined, setting: string): string {
  return `${(product ?? PRODUCTS[0]).toUpperCase()}_${setting}`;
}

/** Every product's variable for a setting. */
export function variablesOf(setting: string): string[] {
  return PRODUCTS.map((product) => variableOf(product, setting));
}

/** The product whose variables or flags are set, among those of a table. Settings that name two are refused. */
export function productNamedIn(table: Table, sources: readonly object[]): ProductKey | undefined {
  const set = sources.flatMap(Object.entries).flatMap(([name, value]) => (String(value ?? '').trim() ? name : []));
  const isSet = (name: string): boolean => set.some((each) => each.toUpperCase() === name.toUpperCase());
  const names = Object.values(table).flatMap((setting) => setting.names.filter(isSet));
  const [first, second] = PRODUCTS.map((product) => ({
    product,
    own: names.filter((name) => name.toLowerCase().replace(/^--/, '').startsWith(product)),
  })).filter(({ own }) => own.length > 0);
  if (!first || !second) return first?.product;
  throw new NetBoxError(
    'invalid_config',
    `The settings name two products: ${first.own.join(', ')} and ${second.own.join(', ')}. Unset those of one. A blank value in the environment hides the same name in .env.`,
  );
}
