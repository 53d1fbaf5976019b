import type { Model } from '@netbox-ts/catalog';
import type { CatalogCache } from './backends/common/catalog-cache.js';
import type { DescribedInstance } from './backends/common/instance.js';
import { routingOf } from './backends/common/routing.js';
import { OtherProduct } from './backends/common/status.js';
import { assembleClient } from './backends/netbox/client.js';
import { Instance } from './backends/netbox/instance/instance.js';
import { NetBoxError } from './base/netbox-error.js';
import { isRecord } from './base/records.js';
import { createTransport } from './http/transport.js';
import type { Transport, TransportOptions } from './http/types.js';
import { checkClientOptions } from './methods/client-options.js';
import { pathMethods } from './methods/paths.js';
import type { Client } from './methods/types/client.js';
import type { ClientOptions, SignalOption } from './methods/types/options.js';
import type { Columns, ComparisonOptions } from './methods/types/paths.js';

export { PRODUCT } from './backends/netbox/product/product.js';
export * from './public.js';
export type { Comparison } from './query/paths/conditions.js';
export type { Column } from './query/paths/path.js';
export type { CatalogCache, Columns };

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
  SignalOption & {
    /** Spares a short-lived process the load of NetBox's OpenAPI document. */
    catalogCache?: CatalogCache | undefined;
  };

/**
 * Loads a server's own schema, plugins included, and gives a client that checks every read against it. The server may
 * be a NetBox or a Nautobot.
 */
export async function connect(options: ConnectOptions = {}): Promise<LiveClient> {
  checkClientOptions(options, 'connect', ['signal', 'catalogCache']);
  const { NETBOX_URL, NAUTOBOT_URL } = globalThis.process?.env ?? {};
  if (options.url === undefined && !NETBOX_URL?.trim() && NAUTOBOT_URL?.trim()) return connectToNautobot(options);
  try {
    return await connectToNetBox(options);
  } catch (error) {
    if (error instanceof OtherProduct && options.url !== undefined) return connectToNautobot(options);
    throw error;
  }
}

function connectToNetBox({ signal, ...options }: ConnectOptions): Promise<LiveClient> {
  const { catalogCache, graphql, limits, redactSecrets, onWarning, ...connection } = options;
  const routing = routingOf(options);
  const transport = createTransport(connection);
  const instance = new Instance({ typed: undefined, trustsTypes: false, branch: connection.branch, catalogCache });
  const shared = { instance, routing, typedGraphql: undefined, options: { graphql, limits, redactSecrets, onWarning } };
  return withModel(instance, transport, signal, (typed) =>
    assembleClient({ ...shared, typed }, transport, undefined, pathMethods),
  );
}

async function connectToNautobot({ signal, ...options }: ConnectOptions): Promise<LiveClient> {
  const nautobot = await import('./backends/nautobot/open.js');
  const { transport, shared } = nautobot.open(options, undefined);
  return withModel(shared.instance, transport, signal, (typed) =>
    nautobot.assembleClient({ ...shared, typed, typedGraphql: undefined }, transport, pathMethods),
  );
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
  checkClientOptions(options, 'connect', ['signal', 'catalogCache']);
  routingOf(options);
  createTransport(options);
}

/** Resolves if NetBox accepts the token, whatever its permissions, and throws `unauthorized` if not. */
export async function checkToken(options: TransportOptions & SignalOption): Promise<void> {
  checkClientOptions(options, 'checkToken', ['signal']);
  const transport = createTransport(options);
  try {
    // Unlike the status, this needs a login even where anonymous reads are allowed.
    await transport.get('users/config', [], { signal: options.signal, mainBranch: true });
  } catch (error) {
    if (!lacksPreferences(error)) throw error;
  } finally {
    await transport.close();
  }
}

/** NetBox crashes in this way, after it has accepted the token, for a user who was loaded from a fixture. */
function lacksPreferences(error: unknown): boolean {
  const body = error instanceof NetBoxError && error.status === 500 ? error.body : undefined;
  return isRecord(body) && body.error === "'NoneType' object has no attribute 'data'";
}
