import { advice, type Catalog, type Model, SchemaError } from '@netbox-ts/catalog';
import { messageOf, NetBoxError } from '../../base/netbox-error.js';
import { SharedLoad } from '../../base/shared-load.js';
import type { Transport } from '../../http/types.js';
import { type CatalogCache, cachedModel, keepCatalog } from './catalog-cache.js';

export const HOUR = 3_600_000;

export interface Release {
  /** Such as `4.3.3`. */
  readonly version: string;
  readonly plugins: Readonly<Record<string, string>>;
}

/** The server that answers, as of the last look at its status. */
export interface Server extends Release {
  /**
   * Whether the types were generated from this release and these plugins. Always true under `schema: 'bundled'`, and
   * never for `connect()`.
   */
  readonly matchesTypes: boolean;
  /** The same object for every call and token until the server changes, so it can key a cache. */
  readonly identity: object;
  /** The model to check against: the typed one, or the instance's own, which is loaded on first use. */
  model(signal?: AbortSignal): Promise<Model>;
}

/** How one product says what it runs, and what its model is. */
export interface Describer {
  release(transport: Transport, signal: AbortSignal): Promise<Release>;
  /** A catalog is not whole if it rests on guesses, which another token should not inherit. */
  catalog(transport: Transport, release: Release, signal: AbortSignal): Promise<{ catalog: Catalog; isWhole: boolean }>;
  createModel(catalog: Catalog): Model;
}

export interface InstanceSettings {
  /** Absent for `connect()`. */
  readonly typed: Model | undefined;
  readonly trustsTypes: boolean;
  readonly catalogCache?: CatalogCache | undefined;
}

/** A release of the instance, and its model once that is needed. */
interface Known extends Release {
  model: SharedLoad<Model, Transport>;
}

/** What is known of one server whatever the token: its release and its schema. */
export class DescribedInstance {
  #known: Known | undefined;
  readonly #release = new SharedLoad((transport: Transport, signal) => this.#identify(transport, signal), HOUR);

  constructor(
    private readonly describer: Describer,
    private readonly settings: InstanceSettings,
  ) {}

  release(transport: Transport, signal: AbortSignal | undefined): Promise<Known> {
    return this.#release.get(transport, signal, transport.timeout);
  }

  /** Gives the server as one token's transport reaches it. */
  serverFor(transport: Transport): (signal?: AbortSignal) => Promise<Server> {
    const { typed, trustsTypes } = this.settings;
    const typedServer = typed && {
      version: typed.version,
      plugins: typed.catalog.plugins,
      matchesTypes: true,
      identity: this,
      model: async () => typed,
    };
    return async (signal) => {
      if (typedServer && trustsTypes) return typedServer;
      const known = await this.release(transport, signal);
      if (typedServer && isSame(typedServer, known)) return typedServer;
      const { version, plugins, model } = known;
      return {
        version,
        plugins,
        matchesTypes: false,
        identity: known,
        model: (modelSignal) => model.get(transport, modelSignal, transport.schemaTimeout),
      };
    };
  }

  async #identify(transport: Transport, signal: AbortSignal): Promise<Known> {
    const release = await this.describer.release(transport, signal);
    if (!this.#known || !isSame(this.#known, release)) {
      this.#known = { ...release, model: new SharedLoad((...how) => this.#loadModel(release, ...how)) };
    }
    return this.#known;
  }

  async #loadModel(release: Release, transport: Transport, signal: AbortSignal): Promise<Model> {
    const { version, plugins } = release;
    const { catalogCache, typed } = this.settings;
    const { createModel } = this.describer;
    const key = JSON.stringify([transport.baseUrl, version, Object.entries(plugins).sort()]);
    const cached = await cachedModel(catalogCache, key, createModel);
    if (cached) return cached;
    try {
      const { catalog, isWhole } = await this.describer.catalog(transport, release, signal);
      if (isWhole) await keepCatalog(catalogCache, key, catalog);
      return createModel(catalog);
    } catch (error) {
      if (error instanceof SchemaError) throw new NetBoxError('invalid_schema', error.message);
      if (!(error instanceof NetBoxError) || error.code === 'unauthorized') throw error;
      const why = typed
        ? `The types are for ${typed.dialect.name} ${typed.version} and the server runs ${version} or other plugins, so reads`
        : 'Reads';
      const wait = error.code === 'timeout' ? ' The time limit for the schema is schemaTimeout.' : '';
      const fix = typed
        ? `${wait} Generate the types from this server, or pass schema: 'bundled' to trust them.`
        : wait;
      throw new NetBoxError(
        'schema_unavailable',
        advice`${why} are checked against the server's own schema, which could not be loaded. ${messageOf(error)}${fix}`,
        { cause: error },
      );
    }
  }
}

function isSame(a: Release, b: Release): boolean {
  const names = Object.keys({ ...a.plugins, ...b.plugins });
  return a.version === b.version && names.every((name) => a.plugins[name] === b.plugins[name]);
}
