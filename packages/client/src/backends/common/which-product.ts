import { NetBoxError } from '../../base/netbox-error.js';
import { baseUrlOf } from '../../http/base-url.js';
import { OtherProduct } from '../../http/products.js';
import { DEFAULT_WIRE, NAUTOBOT_WIRE } from '../../http/settings.js';
import type { TransportOptions } from '../../http/types.js';
import type { ProductKey } from '../../methods/types/product.js';

export interface ProductOption {
  /** The product that the server must run. Default: the one whose variable has the address, else the one that answers. */
  product?: ProductKey | undefined;
}

export const WIRES = { netbox: DEFAULT_WIRE, nautobot: NAUTOBOT_WIRE };

/** The product that the options or the variables name. Nothing where only the server can tell. */
export function namedProduct({ product, url }: ProductOption & TransportOptions): ProductKey | undefined {
  if (product !== undefined) {
    if (Object.hasOwn(WIRES, product)) return product;
    throw new NetBoxError('invalid_config', "product must be 'netbox' or 'nautobot'.");
  }
  const keys = Object.keys(WIRES) as ProductKey[];
  const variable = (key: ProductKey, name: string): string | undefined =>
    globalThis.process?.env[`${key.toUpperCase()}_${name}`]?.trim();
  if (url != null) return keys.find((key) => isSameServer(variable(key, 'URL'), url));
  return keys.find((key) => variable(key, 'URL')) ?? keys.find((key) => variable(key, 'TOKEN')) ?? 'netbox';
}

function isSameServer(one: unknown, other: unknown): boolean {
  try {
    return baseUrlOf(one, '') === baseUrlOf(other, '');
  } catch {
    // The transport says what is wrong with an address that it is to use.
    return false;
  }
}

/** Does the work for the product that is named. If none is, it begins for NetBox, whose first answer shows another. */
export async function onItsProduct<T>(
  options: ProductOption & TransportOptions,
  work: (product: ProductKey) => Promise<T>,
): Promise<T> {
  const named = namedProduct(options);
  try {
    return await work(named ?? 'netbox');
  } catch (error) {
    if (!(error instanceof OtherProduct)) throw error;
    const { name, version } = error.running;
    if (!named) return work(name.toLowerCase() as ProductKey);
    const what = `The settings are for ${WIRES[named].name}, and the server runs ${name} ${version}.`;
    const fix = `Give its address as ${name.toUpperCase()}_URL in place of ${named.toUpperCase()}_URL, and likewise the token`;
    const option = options.product ? `; in a program, pass product: '${name.toLowerCase()}'` : '';
    throw new NetBoxError('invalid_config', `${what} ${fix}${option}.`);
  }
}
