import { advice, createModel, type Model, SchemaError } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import { messageOf, NetBoxError } from '../../../base/netbox-error.js';
import { refuse } from '../../../base/options.js';
import { SharedLoad } from '../../../base/shared-load.js';
import type { Transport } from '../../../http/types.js';
import type { Server } from '../session.js';
import { type CatalogCache, cachedModel, keepCatalog } from './catalog-cache.js';
import { loadContentTypes, loadObjectTypes, loadOpenApi, loadStatus, type Release } from './load.js';

const HOUR = 3_600_000;
const BRANCHING_PLUGIN = 'netbox_branching';
const NO_BRANCHING = {
  key: 'branch',
  reason: 'This NetBox lacks the branching plugin, so it would ignore the branch and answer from main.',
  fix: 'Leave the option out.',
};

/** A release of the instance, and its model once that is needed. */
interface Known extends Release {
  model: SharedLoad<Model, Transport>;
}

/** What is known of one NetBox whatever the token: its release, its schema and its object types. */
export class Instance {
  #known: Known | undefined;
  readonly #release = new SharedLoad((transport: Transport, signal) => this.#identify(transport, signal), HOUR);
  readonly #contentTypes = new SharedLoad(async (transport: Transport, signal) => {
    const { version } = await this.#release.get(transport, signal, transport.timeout);
    return new Map((await loadContentTypes(transport, version, { signal })).map(({ label, id }) => [label, id]));
  }, HOUR);

  /** `typed` is absent for `connect()`. */
  constructor(
    private readonly settings: {
      typed: Model | undefined;
      trustsTypes: boolean;
      branch: string | undefined;
      catalogCache?: CatalogCache | undefined;
    },
  ) {}

  /** Gives the server as one token's transport reaches it. */
  serverFor(transport: Transport): (signal?: AbortSignal) => Promise<Server> {
    const { typed, trustsTypes, branch } = this.settings;
    const typedServer = typed && {
      version: typed.version,
      plugins: typed.catalog.plugins,
      matchesTypes: true,
      identity: this,
      model: async () => typed,
    };
    return async (signal) => {
      if (typedServer && trustsTypes && !branch) return typedServer;
      const known = await this.#release.get(transport, signal, transport.timeout);
      if (branch && !(BRANCHING_PLUGIN in known.plugins)) refuse('The read', [NO_BRANCHING]);
      if (typedServer && (trustsTypes || isSame(typedServer, known))) return typedServer;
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

  async contentTypeIds(
    transport: Transport,
    labels: readonly string[],
    signal?: AbortSignal,
  ): Promise<ReadonlyMap<string, number>> {
    const ids = await this.#contentTypes.get(transport, signal, transport.timeout);
    if (labels.every((label) => ids.has(label))) return ids;
    this.#contentTypes.forget();
    return this.#contentTypes.get(transport, signal, transport.timeout);
  }

  async #identify(transport: Transport, signal: AbortSignal): Promise<Known> {
    const release = await loadStatus(transport, { signal });
    if (!this.#known || !isSame(this.#known, release)) {
      this.#known = { ...release, model: new SharedLoad((...how) => this.#loadModel(release, ...how)) };
    }
    return this.#known;
  }

  async #loadModel({ version, plugins }: Release, transport: Transport, signal: AbortSignal): Promise<Model> {
    const { catalogCache } = this.settings;
    const key = JSON.stringify([transport.baseUrl, version, Object.entries(plugins).sort()]);
    const cached = await cachedModel(catalogCache, key);
    if (cached) return cached;
    try {
      const [openapi, objectTypes] = await Promise.all([
        loadOpenApi(transport, { signal }),
        orIfForbidden(loadObjectTypes(transport, version, { signal }), []),
      ]);
      // Parsing the document and building the catalog each keep the process busy, so other work runs between them.
      await new Promise((resolve) => setTimeout(resolve));
      const { buildCatalog } = await import('@netbox-ts/catalog/build');
      const catalog = buildCatalog(openapi, { netboxVersion: version, plugins, objectTypes });
      // Without the list of types some labels are guesses, which another token should not inherit.
      if (objectTypes.length > 0) await keepCatalog(catalogCache, key, catalog);
      return createModel(catalog);
    } catch (error) {
      if (error instanceof SchemaError) throw new NetBoxError('invalid_schema', error.message);
      if (!(error instanceof NetBoxError) || error.code === 'unauthorized') throw error;
      const { typed } = this.settings;
      const why = typed
        ? `The types are for NetBox ${typed.version} and the server runs ${version} or other plugins, so reads`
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
