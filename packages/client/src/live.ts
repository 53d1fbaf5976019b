import type { Model } from '@netbox-ts/catalog';
import type { CatalogCache } from './backends/common/catalog-cache.js';
import type { DescribedInstance } from './backends/common/instance.js';
import { routingOf } from './backends/common/routing.js';
import { statusOf } from './backends/common/status.js';
import { namedProduct, onItsProduct, type ProductOption, WIRES } from './backends/common/which-product.js';
import { assembleClient } from './backends/netbox/client.js';
import { Instance } from './backends/netbox/instance/instance.js';
import { PRODUCT } from './backends/netbox/product/product.js';
import { NetBoxError } from './base/netbox-error.js';
import { isRecord } from './base/records.js';
import { unlessAnswered } from './http/products.js';
import { createTransport } from './http/transport.js';
import type { Transport, TransportOptions } from './http/types.js';
import { checkClientOptions } from './methods/client-options.js';
import { pathMethods } from './methods/paths.js';
import type { Client } from './methods/types/client.js';
import type { ClientOptions, SignalOption } from './methods/types/options.js';
import type { Columns, ComparisonOptions } from './methods/types/paths.js';
import type { Product, ProductKey } from './methods/types/product.js';

export * from './public.js';
export type { Comparison } from './query/paths/conditions.js';
export type { Column } from './query/paths/path.js';
export type { CatalogCache, Columns, Product, ProductKey };

/** Any object type, with any filters and fields: every check happens at run time. */
export interface LiveSchema {
  types: Record<
    string,
    {
      object: Record<string, unknown>;
      brief: Record<string, unknown>;
      filters: Record<string, unknown>;
      refused: Record<never, never>;
      ordering: string;
      actions: string;
    }
  >;
  aliases: Record<never, never>;
  /** NetBox's ids are numbers, and Nautobot's are text. */
  traits: { id: number | string };
}

/** The client that {@link connect} gives. It also reads the dotted paths that a program's users write. */
export interface LiveClient extends Client<LiveSchema> {
  /** The product that answers. */
  readonly product: ProductKey;
  /**
   * Checks dotted paths, and gives what is needed to read them as columns.
   *
   * @example
   * const { options, valuesOf } = await netbox.columns('dcim.device', ['name', 'site.region.name']);
   * const rows = (await netbox.getAll('dcim.device', options)).map(valuesOf);
   */
  columns(type: string, paths: readonly string[], options?: SignalOption): Promise<Columns>;
  /**
   * Turns comparisons of dotted keys into `filters`.
   *
   * @example
   * await netbox.conditions('dcim.device', { comparisons: [{ key: 'interfaces.none.type', values: ['virtual'] }] });
   * // { interfaces: { none: { type: 'virtual' } } }
   */
  conditions(type: string, options: ComparisonOptions): Promise<Record<string, unknown>>;
  withToken(token: string): LiveClient;
}

/** The options of {@link connect}. `signal` cancels the connecting only. */
export type ConnectOptions = Omit<ClientOptions, 'schema'> &
  SignalOption &
  ProductOption & {
    /** Spares a short-lived process the load of the server's schemas. */
    catalogCache?: CatalogCache | undefined;
  };

const OWN_OPTIONS = ['signal', 'catalogCache', 'product'];

/**
 * Loads a server's own schema, plugins included, and gives a client that checks every read against it. The server may
 * be a NetBox or a Nautobot.
 */
export async function connect(options: ConnectOptions = {}): Promise<LiveClient> {
  checkClientOptions(options, 'connect', OWN_OPTIONS);
  const { product: _, ...rest } = options;
  return onItsProduct(options, (product) => (product === 'netbox' ? connectToNetBox(rest) : connectToNautobot(rest)));
}

/** A product's names, examples and short forms, for a program that shows its rows. It sends nothing. */
export async function loadProduct(product: ProductKey): Promise<Product> {
  return product === 'netbox' ? PRODUCT : (await import('./backends/nautobot/product/product.js')).PRODUCT;
}

function connectToNetBox({ signal, ...options }: ConnectOptions): Promise<LiveClient> {
  const { catalogCache, graphql, limits, redactSecrets, onWarning, ...connection } = options;
  const routing = routingOf(options);
  const transport = createTransport(connection);
  const instance = new Instance({ typed: undefined, trustsTypes: false, branch: connection.branch, catalogCache });
  const shared = { instance, routing, typedGraphql: undefined, options: { graphql, limits, redactSecrets, onWarning } };
  return withModel(instance, transport, signal, (typed) =>
    assembleClient({ ...shared, typed }, transport, undefined, liveMethods('netbox')),
  );
}

async function connectToNautobot({ signal, ...options }: ConnectOptions): Promise<LiveClient> {
  const nautobot = await import('./backends/nautobot/open.js');
  const { transport, shared } = nautobot.open(options, undefined);
  return withModel(shared.instance, transport, signal, (typed) =>
    nautobot.assembleClient({ ...shared, typed, typedGraphql: undefined }, transport, liveMethods('nautobot')),
  );
}

function liveMethods(product: ProductKey): typeof pathMethods {
  return (backend) => ({ ...pathMethods(backend), product });
}

async function withModel(
  instance: DescribedInstance,
  transport: Transport,
  signal: AbortSignal | undefined,
  assemble: (typed: Model) => object,
): Promise<LiveClient> {
  try {
    return assemble(await (await instance.serverFor(transport)(signal)).model(signal)) as LiveClient;
  } catch (error) {
    await transport.close();
    throw error;
  }
}

/** Throws `invalid_config` for options that {@link connect} would reject. It sends nothing. */
export function checkOptions(options: ConnectOptions): void {
  checkClientOptions(options, 'connect', OWN_OPTIONS);
  const wire = WIRES[namedProduct(options) ?? 'netbox'];
  routingOf(options, wire);
  createTransport(options, wire);
}

type CheckOptions = TransportOptions & SignalOption & ProductOption;

/** Resolves if the server accepts the token, whatever its permissions, and throws `unauthorized` if not. */
export async function checkToken(options: CheckOptions): Promise<void> {
  await asking(options, 'checkToken', async (transport) => {
    const request = { signal: options.signal, mainBranch: true };
    // Which variable has the token depends on the product, and the next answer would not show that.
    if (options.token === undefined && !namedProduct(options)) await statusOf(transport, request);
    // Unlike the status, this needs a login even where anonymous reads are allowed.
    await transport.get('users/config', [], request).catch((error: unknown) => {
      if (!lacksPreferences(error)) throw error;
    });
  });
}

/** The product that the options or the variables name, or else the one that the server runs. It sends no token. */
export async function findProduct(options: CheckOptions = {}): Promise<ProductKey> {
  return asking(options, 'findProduct', async (transport, product) => {
    if (product === 'netbox' && !namedProduct(options))
      await statusOf(transport, { signal: options.signal, withoutToken: true }).catch(unlessAnswered);
    return product;
  });
}

function asking<T>(
  options: CheckOptions,
  method: string,
  ask: (transport: Transport, product: ProductKey) => Promise<T>,
): Promise<T> {
  checkClientOptions(options, method, ['signal', 'product']);
  return onItsProduct(options, (product) => {
    const transport = createTransport(options, WIRES[product]);
    return ask(transport, product).finally(transport.close);
  });
}

/** NetBox crashes in this way, after it has accepted the token, for a user who was loaded from a fixture. */
function lacksPreferences(error: unknown): boolean {
  const body = error instanceof NetBoxError && error.status === 500 ? error.body : undefined;
  return isRecord(body) && body.error === "'NoneType' object has no attribute 'data'";
}
