import type { Dialect } from '@netbox-ts/catalog';

/** The products that types can be generated for. */
export type Product = Dialect['name'];

/** Where each product's source is, for the notices in what is derived from it. */
export const HOMES: Readonly<Record<Product, string>> = {
  NetBox: 'https://github.com/netbox-community/netbox',
  Nautobot: 'https://github.com/nautobot/nautobot',
};
